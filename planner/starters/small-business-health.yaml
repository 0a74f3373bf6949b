# Model-written for Formwright. Not a validated instrument.
planType: consultation
description: Small business health check
audience: Owners of small businesses that are already trading, with or without staff
intro: >-
  When you run a business, the urgent jobs can hide the important ones. Think about **the last six
  months** and answer for the business as it really ran. Your scorecard will show what is solid and
  where your next spare afternoon would do most good.
closing: >-
  Pick one step and put a date on it. This scorecard looks at habits rather than your accounts, so
  speak to a qualified adviser before making a tax, legal or borrowing decision.
paging: question
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
contact:
  name: required
  email: required
  consent: I agree to my details and answers being stored, and to being contacted about my result.
look: {theme: Clean, layout: flat}
expert:
  name: Business adviser
  persona: >-
    A down-to-earth adviser who respects how little time an owner has. Asks what the business sells
    and to whom, avoids jargon and suggests cheap, small steps. Refers tax, legal, borrowing and
    insolvency questions to a qualified local professional.
  welcome: >-
    Hello. Let’s turn your scorecard into something you can do this week. What does your business
    sell, and who buys it?
  openers:
    - What should I tackle first?
    - How do I make a simple cash forecast?
    - How can I tell whether my prices are too low?
  knowledge: |-
    Profit and cash are different. A profitable business can run out of money if it pays its bills before its customers pay theirs, and fast growth can widen that gap. A simple cash forecast lists the opening balance, money expected in, money due out and closing balance for each of the next thirteen weeks. Update it weekly, using the dates when money will really move. Keep business and personal money apart, and set tax aside as income arrives.

    To be paid sooner, agree terms in writing, invoice promptly, make paying easy and follow up as soon as a payment is late. Deposits or staged payments help with large jobs.

    Gross profit is sales less the direct cost of those sales. It has to cover overheads and the owner’s time. Margin is profit as a share of the price, while mark-up is profit as a share of the cost. Break-even volume is fixed costs divided by what each sale leaves after its variable costs. A discount comes straight out of profit, so offering less work for less money is often better. Prices should reflect costs, the alternatives and the value to the customer.

    Ask new customers how they found the business, and put effort into the sources that bring profitable work. Answer enquiries quickly and keep in touch with past customers who have agreed to it. Some marketing should continue in busy periods. Depending heavily on one customer or supplier is a risk.

    A business that needs its owner for everything is hard to grow, sell or take a holiday from. Start with short checklists for repeated jobs, tested backups, suitable insurance and a trusted person who knows what to do in an emergency.

    Deal with cash first, then pricing, then growth, because selling more at a loss makes things worse. An owner who may be unable to pay wages, tax or debts on time should seek qualified advice promptly. Tax, employment and company rules differ by country, and this scorecard is not an audit.
dimensions:
  - name: Cash flow
    measures: How well you see money coming in and going out before it happens
    format: percent
    bands:
      - name: Exposed
        text: You may be steering by today’s bank balance. That makes every large bill a worry, even when sales are good.
        advice: |-
          - List the money due in and out for each of the next 13 weeks.
          - Send every outstanding invoice and chase the overdue ones.
          - If you may miss wages, tax or a repayment, speak to an accountant now.
      - name: Watchful
        text: You have a fair idea of where the money stands, but the paperwork slips when you are busy. One late payer could still make for an anxious month.
        advice: |-
          - Keep half an hour each week for invoices and your forecast.
          - Move money for tax to a separate account as you are paid.
          - Ask for a deposit on your next large order.
      - name: In control
        text: You look ahead and keep on top of what is owed. Tight spots are likely to show up while there is still time to act.
        advice: |-
          - Set a target for a cash reserve and pay into it monthly.
          - Test your forecast with your biggest customer paying a month late.
          - Review your regular payments and cancel what you no longer use.
  - name: Pricing
    measures: Whether your prices rest on what the work really costs
    format: percent
    bands:
      - name: Guesswork
        text: Your prices may owe more to habit or nerves than to your costs. It is possible to be very busy this way and have little left over.
        advice: |-
          - Work out the full cost of your best seller, including your own time.
          - Set the lowest price you will accept, and write it down.
          - When asked for a discount, offer a smaller version instead.
      - name: Roughly set
        text: You know broadly what pays, though not for everything you sell. Some of the work may be quietly subsidising the rest.
        advice: |-
          - Rank what you sell by the profit it leaves.
          - Reprice or drop the item at the bottom.
          - Put a price review in the diary every six months.
      - name: Well judged
        text: You know your costs and hold to your prices. That lets you choose work for what it earns.
        advice: |-
          - Ask your best customers what they value most about buying from you.
          - Try a higher-priced option built around their answer.
          - Recheck your margins whenever a supplier raises prices.
  - name: Customers
    measures: How steadily you win new customers and keep in touch with old ones
    format: percent
    bands:
      - name: By chance
        text: Customers arrive, but you may not know why or when the next will come. Quiet spells can feel out of your hands.
        advice: |-
          - Ask every new customer how they found you.
          - Keep all enquiries in one list, each with a date to reply by.
          - Get in touch with five past customers this week.
      - name: Stop-start
        text: You know some ways to bring in business, and use them when you have time. Busy months may be followed by empty ones.
        advice: |-
          - Choose the one source that brings your best customers.
          - Give it a fixed hour each week, however busy you are.
          - Ask for a review or an introduction after each good sale.
      - name: Steady
        text: Finding and looking after customers is part of your routine. You have a good idea of where the next sale will come from.
        advice: |-
          - Check how much of your income depends on your largest customer.
          - Ask a customer who left what changed.
          - Test one new source of customers with a small, fixed budget.
  - name: Resilience
    measures: How well the business would run if you had to step away
    format: percent
    bands:
      - name: All on you
        text: Most of the business lives in your head and depends on your being there. A week of illness could be costly, and real time off may feel impossible.
        advice: |-
          - Back up your records today and check that you can restore them.
          - Write one page on what must happen if you are suddenly away.
          - Turn your most repeated job into a checklist.
      - name: Part covered
        text: The routine work could carry on for a short while. Anything unusual probably still finds its way to your phone.
        advice: |-
          - For a week, note every task that only you can do.
          - Teach, automate or outsource one of them.
          - Take a full day away and see what gets stuck.
      - name: Dependable
        text: The business has routines that do not rely on your memory. You have some room to step back and think about where it is going.
        advice: |-
          - Have someone else follow a checklist and mark the gaps.
          - Line up an alternative to your most important supplier.
          - Check that your insurance still matches what you do.
total:
  name: Business health
  format: percent
  bands:
    - name: Fragile
      text: The business seems to be running mainly on your effort, with few routines to catch problems early. That is tiring, and it says nothing against the quality of what you sell.
      advice: |-
        - Start with cash, so that you know how much time you have.
        - Set aside one hour a week to work on the business itself.
        - Take this scorecard to an accountant or a local business support service.
    - name: Holding up
      text: Some foundations are in place and others depend on your having a quiet week. Strengthening the weakest will probably help more than polishing the best.
      advice: |-
        - Make your lowest-scoring area this month’s project.
        - Choose one number that will show whether it is improving.
        - Take this check again in three months.
    - name: Well run
      text: You have the habits that help a small business to spot trouble and act on it. That is a good base for growing, or for keeping the same size with less strain.
      advice: |-
        - Write down what you want the business to give you in three years.
        - Forecast the cash that your next big step would need.
        - Ask someone outside the business to challenge the plan.
questions:
  - text: I checked what money was due in and out over the coming month.
    help: Think about the last six months, here and throughout.
    dimension: Cash flow
  - text: I billed customers as soon as the sale or job allowed.
    dimension: Cash flow
  - text: A regular bill caught me by surprise.
    dimension: Cash flow
    reverse: true
  - text: I set money aside for tax as income came in.
    dimension: Cash flow
  - text: I worked out my costs before setting a price.
    dimension: Pricing
  - text: I gave a discount without checking what profit it left.
    dimension: Pricing
    reverse: true
  - text: I checked which products or services were making money.
    dimension: Pricing
  - text: I counted my own time as a cost when pricing.
    dimension: Pricing
  - text: I found out how new customers had heard of the business.
    dimension: Customers
  - text: Enquiries got a reply within one working day.
    dimension: Customers
  - text: I stopped looking for new customers when things got busy.
    dimension: Customers
    reverse: true
  - text: I asked customers what they thought after they had bought.
    dimension: Customers
  - text: When I worked out how to do a recurring job, I wrote the steps down.
    dimension: Resilience
  - text: I had to deal with the business on a day I had planned to take off.
    dimension: Resilience
    reverse: true
  - text: Important records were backed up at least once a week.
    dimension: Resilience
  - text: Urgent problems took up time I had set aside for planning.
    dimension: Resilience
    reverse: true
