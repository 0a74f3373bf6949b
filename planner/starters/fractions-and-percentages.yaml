# Model-written for Formwright. Not a validated instrument.
planType: exam
description: Fractions and percentages
audience: Students aged about 11 to 14, and adults brushing up their maths
intro: >-
  See how you are getting on with fractions, percentages and moving between the two. You will need
  a pencil and paper, but no calculator. Have a go at everything, because a wrong answer still shows
  what to practise.
closing: >-
  For each question you missed, compare your working with the explanation and find the step where
  they part. Then cover it up and try the question again.
paging: section
contact: {name: required}
exam: {certificate: false}
look: {theme: Retro, layout: flat}
dimensions:
  - name: Fractions
    measures: Simplifying, adding and dividing fractions, and finding a fraction of an amount
    format: percent
    bands:
      - name: Revisit
        text: Fractions are not making sense reliably yet. Pictures often help more than rules.
        advice: Draw bars of the same length split into halves, thirds, quarters and twelfths, and find the pieces that match.
      - name: Nearly there
        text: Some of your methods work well, and others need practice.
        advice: Estimate each answer first, and find a common denominator before you add.
      - name: Secure
        text: You can work with fractions confidently.
        advice: Move on to adding, multiplying and dividing mixed numbers.
  - name: Converting
    measures: Moving between fractions, decimals and percentages
    format: percent
    bands:
      - name: Revisit
        text: It is still hard to spot the same amount written in different ways.
        advice: Shade a half, a quarter, a fifth and a tenth of a hundred square. Write each as a decimal and a percentage.
      - name: Nearly there
        text: You can make some conversions, while others catch you out.
        advice: To compare amounts, turn them all into percentages first.
      - name: Secure
        text: You move easily between fractions, decimals and percentages.
        advice: Try thirds, sixths and ninths, and look for patterns in their decimals.
  - name: Percentages
    measures: Percentages of amounts, increases and reductions
    format: percent
    bands:
      - name: Revisit
        text: Finding a percentage of an amount is the place to start.
        advice: Find 10% by dividing by 10. Use it to build 5%, 20% and 35% of some everyday prices.
      - name: Nearly there
        text: You can handle some percentage problems, but not yet every kind.
        advice: Before you calculate, write down which amount counts as 100%.
      - name: Secure
        text: You can use percentages to solve everyday problems.
        advice: Try using multipliers, such as 1.05 for a 5% rise, to work out repeated changes.
total:
  name: Overall
  format: percent
  bands:
    - name: Revisit
      text: These ideas need some more time. They build on each other, so one gap can cost several marks.
      advice: Begin with equivalent fractions, and go through one worked example with a teacher.
    - name: Nearly there
      text: You have some sound methods and a few to firm up.
      advice: Do five questions a day on your lowest topic for a week.
    - name: Secure
      text: You have a good hold on fractions and percentages.
      advice: Check any slips, then try some problems on ratio and proportion.
questions:
  - type: text
    dimension: Fractions
    text: Write 18/24 in its simplest form.
    help: Type a fraction with a slash and no spaces, like 2/7.
    accepted: [3/4]
    explanation: The highest common factor of 18 and 24 is 6. Dividing both by 6 gives 3/4.
  - type: choice
    dimension: Fractions
    text: What is 2/3 + 1/4?
    options:
      - 3/7
      - {text: 11/12, correct: true}
      - 3/12
      - 10/12
    explanation: Change both to twelfths. 2/3 is 8/12 and 1/4 is 3/12, which add up to 11/12. Adding the tops and the bottoms gives 3/7, which is less than the 2/3 you started with.
  - type: number
    dimension: Fractions
    text: A class has 35 students, and 3/5 of them walk to school. How many walk?
    answer: 21
    explanation: One fifth of 35 is 7, so three fifths is 3 × 7 = 21.
  - type: number
    dimension: Fractions
    text: A ribbon is 6 metres long. How many pieces, each 3/4 of a metre long, can be cut from it?
    answer: 8
    explanation: There are 24 quarters in 6 metres, and each piece uses 3 of them. 24 ÷ 3 = 8.
  - type: matching
    dimension: Converting
    text: Match each fraction to its percentage.
    options: [5%, 12.5%, 15%, 20%, 34%, 75%]
    rows:
      - {text: 1/5, match: 20%}
      - {text: 3/4, match: 75%}
      - {text: 1/20, match: 5%}
      - {text: 1/8, match: 12.5%}
    explanation: Divide 100 by the bottom number, then multiply by the top. So 1/5 is 20%, 3/4 is 75%, 1/20 is 5% and 1/8 is 12.5%.
  - type: checkboxes
    dimension: Converting
    text: Which of these are equal to 0.4?
    help: Tick all that apply.
    options:
      - {text: 2/5, correct: true}
      - 4%
      - 1/4
      - {text: 40%, correct: true}
      - {text: 8/20, correct: true}
      - 4/100
    explanation: 0.4 is four tenths, which equals 2/5, 8/20 and 40%. Both 4% and 4/100 are 0.04, and 1/4 is 0.25.
  - type: choice
    dimension: Converting
    text: Which of these is the largest?
    options:
      - "0.625"
      - 3/5
      - 65%
      - {text: "0.7", correct: true}
    explanation: As percentages, 0.625 is 62.5%, 3/5 is 60% and 0.7 is 70%, which beats 65%. A decimal with more digits is not always bigger.
  - type: truefalse
    dimension: Converting
    text: A score of 17 out of 20 is a higher percentage than a score of 21 out of 25.
    answer: true
    explanation: 17/20 is 85/100, or 85%. 21/25 is 84/100, or 84%.
  - type: number
    dimension: Percentages
    text: What is 15% of 240?
    answer: 36
    explanation: 10% of 240 is 24, and 5% is half of that, 12. Together they make 36.
  - type: choice
    dimension: Percentages
    text: A club grows from 40 members to 50. What is the percentage increase?
    options:
      - 10%
      - 20%
      - {text: 25%, correct: true}
      - 80%
    explanation: Compare the increase with the starting number. The club gained 10 members, and 10 out of 40 is 25%.
  - type: truefalse
    dimension: Percentages
    text: If a price rises by 10% and the new price then falls by 10%, it ends up where it started.
    answer: false
    explanation: Try it with £100. It rises to £110, then falls by 10% of £110, which is £11. It ends at £99.
  - type: choice
    dimension: Percentages
    text: A coat costs £48 in a sale, after 20% has been taken off. What did it cost before the sale?
    options:
      - {text: £60.00, correct: true}
      - £57.60
      - £68.00
      - £38.40
    explanation: £48 is 80% of the old price, so 10% is £6 and 100% is £60. Adding 20% to £48 does not work, because the discount was 20% of the old price.
