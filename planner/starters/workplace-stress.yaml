# Model-written for Formwright. Not a validated instrument.
planType: assessment
description: Workplace stress check
audience: Adults in any kind of job who want to take stock of the pressure they are under
intro: >-
  Pressure can build so gradually that it starts to feel normal. Think back over **the last two
  weeks** at work and choose how often each thing happened. You will see where the strain is coming
  from, and a few things that could ease it.
closing: >-
  Stress says as much about the job as about the person doing it, so you do not have to fix this
  alone. If it is affecting your sleep, mood or health, talk to a doctor. If you ever feel unable to
  keep yourself safe, call your local emergency number or a crisis line straight away.
paging: question
anonymous: true
wellbeing: true
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
look: {theme: Noir, layout: stack}
dimensions:
  - name: Overload
    measures: How far the work outruns the time you have for it
    direction: negative
    bands:
      - name: Manageable
        text: The work mostly fits the hours you have. Busy spells come, but they pass and leave you room to catch your breath.
        advice: |-
          - Put your breaks in the calendar while there is still room for them.
          - Before you take on something new, check what it would push aside.
          - Note what a good week looks like, so you can tell when it changes.
      - name: Stretched
        text: You are keeping up, but with little to spare. One surprise is probably enough to cost you a lunch break or an evening.
        advice: |-
          - Each morning, pick the two tasks that most need finishing.
          - Drop or shorten one regular task or meeting this week.
          - When a new request arrives, ask which existing one can wait.
      - name: Swamped
        text: There seems to be more work than one person can do in the time. You may feel behind however hard you try, and working faster is unlikely to close the gap.
        advice: |-
          - List everything you are carrying, with a rough time for each item.
          - Take the list to your manager and agree what stops, waits or moves.
          - Take one proper break away from your work every day, starting tomorrow.
  - name: Lack of control
    measures: How much of your working day is decided without you
    direction: negative
    bands:
      - name: In charge
        text: You have a real say in how your work gets done. That tends to make even a demanding week easier to carry.
        advice: |-
          - Save your hardest task for the time of day when you think best.
          - Tell your manager which freedoms help you most.
          - Ask to be involved early in the next change that affects you.
      - name: Some say
        text: Parts of the day are yours to shape, while others are decided elsewhere. Late changes may be more tiring than the work itself.
        advice: |-
          - Sort your frustrations into those you can change, influence or neither.
          - Choose one you can influence and suggest a two-week trial of another way.
          - Ask for a set amount of notice when plans change.
      - name: Boxed in
        text: Much of your work seems to happen to you. Being responsible for results with little say in them is wearing, and it can make speaking up feel pointless.
        advice: |-
          - Write down two recent changes and what each cost you in time or quality.
          - Ask to own one specific decision, such as the order of your tasks.
          - If nothing shifts, take your examples to HR or a staff representative.
  - name: Isolation
    measures: How alone you are when work gets difficult
    direction: negative
    bands:
      - name: Supported
        text: There are people you can turn to, and you do. Problems tend to get shared before they grow heavy.
        advice: |-
          - Thank someone for a particular piece of help.
          - Keep one regular catch-up going even in busy weeks.
          - Check in with a colleague who has gone quiet.
      - name: Patchy
        text: Help is there on some days and missing on others. You may be keeping the harder things to yourself so as not to be a bother.
        advice: |-
          - Decide who you would go to for each of your main kinds of work.
          - Ask for help with one small, specific thing this week.
          - Arrange a short, regular talk with your manager or a colleague.
      - name: On your own
        text: You seem to be carrying the difficult parts of the job by yourself. That can be lonely even in a busy workplace, and it makes every other pressure heavier.
        advice: |-
          - Tell one person you trust, at work or outside it, how things really are.
          - Find out whether your workplace offers counselling or a mentor.
          - If you are being shut out or bullied, keep dated notes and take them to HR or a union.
  - name: Exhaustion
    measures: How much work drains you after the day is over
    direction: negative
    bands:
      - name: Rested
        text: You can usually put work down and get your energy back. Time off is doing its job.
        advice: |-
          - Notice what helps you switch off, and keep it when work gets busy.
          - Book your next leave before you need it.
          - Keep work notifications off outside your hours.
      - name: Running low
        text: Work follows you home on some days, and rest does not always refill the tank. You may be getting through the week by giving up things you enjoy.
        advice: |-
          - End each day by writing down where to start tomorrow.
          - Choose a time after which you do not read work messages.
          - Put one thing you enjoy back into this week.
      - name: Drained
        text: Work seems to be taking more than your time off can restore. You may feel tired before the day begins, and have little left for the people you care about.
        advice: |-
          - Book a talk with a doctor or occupational health, since tiredness has many causes.
          - Ask about time off or lighter duties for a while.
          - Let someone close to you take over one chore this week.
total:
  name: Overall stress
  direction: negative
  bands:
    - name: Steady
      text: Taken as a whole, work is asking about as much as you can comfortably give. If one area stands out from the rest, it still deserves your attention.
      advice: |-
        - Name the two things that keep you steady, and protect them.
        - Try one step from your highest-scoring area.
        - Take this check again when your role or workload changes.
    - name: Under strain
      text: You are coping, but it is costing you something. This is a good moment to make a change, while a small one can still help.
      advice: |-
        - Start with your highest-scoring area and choose one step from it.
        - Tell your manager or a colleague what would make the most difference.
        - Take this check again in two weeks and compare.
    - name: Weighed down
      text: Pressure is coming from several directions at once, and it has probably been a hard fortnight. Feeling this way is not a weakness. It is a good reason to ask for support now.
      advice: |-
        - Tell someone you trust today how work has been.
        - Make an appointment with a doctor or counsellor.
        - Ask your manager or HR for a meeting about what can change this month.
questions:
  - text: I had more work than I could finish in my normal hours.
    help: Think about the last two weeks, here and throughout.
    dimension: Overload
  - text: I worked through a break to keep up.
    dimension: Overload
  - text: I had enough time to do my tasks properly.
    dimension: Overload
    reverse: true
  - text: Urgent requests pushed aside the work I had planned.
    dimension: Overload
  - text: My priorities were changed without anyone asking me.
    dimension: Lack of control
  - text: I chose the order in which I did my tasks.
    dimension: Lack of control
    reverse: true
  - text: I had to wait for permission for things I could have decided myself.
    dimension: Lack of control
  - text: I heard about decisions affecting my work too late to influence them.
    dimension: Lack of control
  - text: I kept a work worry to myself because there was nobody to tell.
    dimension: Isolation
  - text: When I got stuck, someone made time to help me.
    dimension: Isolation
    reverse: true
  - text: I was left out of conversations I needed to be in.
    dimension: Isolation
  - text: Someone at work checked how I was getting on.
    dimension: Isolation
    reverse: true
  - text: I lay awake thinking about work.
    dimension: Exhaustion
  - text: I was still tired from one working day when the next began.
    dimension: Exhaustion
  - text: After work, I had energy for something I enjoy.
    dimension: Exhaustion
    reverse: true
  - text: I put off seeing friends or family because work had worn me out.
    dimension: Exhaustion
