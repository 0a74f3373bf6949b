# Model-written for Formwright. Not a validated instrument.
planType: report
description: Manager 360° feedback
audience: A manager, and the direct reports, peers and senior colleagues who work with them
intro: >-
  This feedback is to help {subject} see what to keep doing as a manager and what to change. Go by
  what you have seen for yourself in **the last six months**, and pass on anything you have had no
  chance to observe. If you are rating yourself, answer as a fair-minded colleague would.
closing: >-
  Thank you for the thought you have given this. Feedback does most good when it leads to a
  conversation and one or two changes that people can see.
paging: question
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
look: {theme: Minimal, layout: flat}
dimensions:
  - name: Clarity
    measures: Making priorities, expectations and decisions easy to understand
    format: mean
    bands:
      - name: Unclear
        text: The ratings suggest that people often have to guess what is wanted. Effort may be going into the wrong things, which is frustrating on both sides.
        advice: |-
          - Share the team’s top three priorities in writing.
          - End each meeting by naming who will do what, and by when.
          - When a plan changes, tell everyone affected that same day.
      - name: Partly clear
        text: The general direction comes across, but details or reasons sometimes go missing. Those closest to a decision probably understand it better than the rest.
        advice: |-
          - Follow each significant decision with a short note on why it was made.
          - Ask people to describe a new task back in their own words.
          - Repeat the priorities weekly, even when they have not changed.
      - name: Clear
        text: Priorities and expectations come across well. People can get on with their work without having to check at every turn.
        advice: |-
          - Ask the newest team member what is still confusing.
          - Involve the team in setting the next goals.
          - Say what will be stopped as plainly as what will be started.
  - name: Trust
    measures: Giving people room to do their work and to speak their minds
    format: mean
    bands:
      - name: Guarded
        text: The ratings point to close control, or to little room for disagreement. Even when it comes from care for the work, that can teach people to wait and stay quiet.
        advice: |-
          - Hand over one decision completely and stand by the outcome.
          - Hear an objection to the end and sum it up before replying.
          - After a mistake, start by asking what made it easy to make.
      - name: Growing
        text: There is room to act and to speak up, though it may shrink under pressure. People probably pick their moment before raising something difficult.
        advice: |-
          - Agree check-in dates at the start of a task and keep to those.
          - Speak last when the team is weighing up options.
          - Thank people openly for raising problems.
      - name: Trusting
        text: People are given real responsibility and a fair hearing. That makes it easier to take the initiative and to report trouble early.
        advice: |-
          - Check that quieter colleagues get the same freedom as confident ones.
          - Delegate something that senior colleagues will see.
          - Ask each person where more backing would be welcome.
  - name: Support
    measures: Helping people to do well now and to grow over time
    format: mean
    bands:
      - name: Distant
        text: Time, feedback and recognition seem to be in short supply. People may be unsure how they are doing or whether their effort is noticed.
        advice: |-
          - Set up a regular one-to-one with each person and protect it.
          - Give one specific piece of praise each week.
          - Ask each person which obstacle they would most like removed.
      - name: Available
        text: Help is there when someone asks for it. People who ask less, and longer-term growth, may be getting less attention.
        advice: |-
          - Check who has had the least time this month, and start with them.
          - Keep every third one-to-one for career plans.
          - Give feedback within a few days of the work.
      - name: Supportive
        text: People get time, useful feedback and credit for their work. They are likely to feel that someone is on their side.
        advice: |-
          - Find each person a task just beyond their present experience.
          - Ask a question before offering a solution.
          - Pair colleagues up so that support has more than one source.
  - name: Follow-through
    measures: Keeping promises and dealing with problems in good time
    format: mean
    bands:
      - name: Slipping
        text: Promises and decisions seem to be left hanging quite often. The cause may be overload, but the effect is that people chase or stop asking.
        advice: |-
          - Keep every promise in one list and review it daily.
          - Ask the team which decision they have waited longest for, and make it.
          - Say no at the outset to anything that will not get done.
      - name: Variable
        text: Most commitments are met, while smaller or more awkward ones can drift. People may not know whether silence means no or not yet.
        advice: |-
          - Give a date with every promise.
          - Send an update before that date if it is going to slip.
          - Tackle one postponed problem this week.
      - name: Dependable
        text: What is promised gets done, and problems are faced. People can plan their own work around that.
        advice: |-
          - Leave slack in the diary so that reliability does not cost evenings.
          - Pass routine approvals to someone nearer the work.
          - Make the team’s commitments visible in one shared list.
total:
  name: Overall picture
  format: mean
  bands:
    - name: Needs focus
      text: Several everyday management habits are not being seen very often. That can be hard to read, but it describes recent behaviour, and behaviour can change.
      advice: |-
        - Leave the results for a day, then read them again with a coach or trusted colleague.
        - Choose the one change that would help the team most.
        - Thank those who took part and tell them what that change is.
    - name: Developing
      text: Good management is visible here, though not every time or to everyone. Consistency is likely to matter more than any new technique.
      advice: |-
        - Look for the widest gap between the self-rating and other people’s ratings.
        - Pick one behaviour to practise for three months.
        - Ask a colleague to say when they see it happen.
    - name: Strong
      text: The habits that help a team do good work are seen most of the time. The written comments may say more than the scores about what to try next.
      advice: |-
        - Find the strength that the comments mention most, and use it deliberately.
        - Take one step in the lowest-rated area.
        - Share a habit that works with a newer manager.
questions:
  - text: "{subject} makes clear which work matters most."
    help: Think about the last six months, here and throughout.
    dimension: Clarity
  - text: "{subject} explains the reasons for decisions."
    dimension: Clarity
  - text: "{subject} changes plans without telling the people affected."
    dimension: Clarity
    reverse: true
  - text: "{subject} says what a good result looks like when handing out work."
    dimension: Clarity
  - text: "{subject} lets people decide how to do their own work."
    dimension: Trust
  - text: "{subject} hears people out when they disagree."
    dimension: Trust
  - text: "{subject} takes back tasks after delegating them."
    dimension: Trust
    reverse: true
  - text: "{subject} responds calmly when someone reports a mistake."
    dimension: Trust
  - text: "{subject} gives feedback that is specific enough to act on."
    dimension: Support
  - text: "{subject} gives credit to the people who did the work."
    dimension: Support
  - text: "{subject} is hard to reach when someone needs help."
    dimension: Support
    reverse: true
  - text: "{subject} finds chances for people to learn new skills."
    dimension: Support
  - text: "{subject} keeps promises made to colleagues."
    dimension: Follow-through
  - text: "{subject} leaves decisions so long that work is held up."
    dimension: Follow-through
    reverse: true
  - text: "{subject} addresses poor behaviour in the team promptly."
    dimension: Follow-through
  - text: "{subject} reports back after agreeing to look into something."
    dimension: Follow-through
  - type: longtext
    text: What should {subject} keep doing, and what difference does it make?
    required: false
  - type: longtext
    text: What one change would make {subject} a more helpful manager?
    help: Describe something that could be done differently, rather than a personality trait.
    required: false
