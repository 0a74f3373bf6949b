# Model-written for Formwright. Not a validated instrument.
planType: assessment
description: How do you study?
audience: Secondary school and college students
intro: >-
  This is about how you study, not how clever you are. Think about **the last four weeks of term**
  and answer with what you really did, even if you meant to do something else. You will find out
  which habits are working for you and which one to try next.
closing: >-
  Choose one small change and give it two weeks. If studying still feels much harder than it
  should, show this to a teacher or tutor. It is a good way to start the conversation.
paging: question
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
contact: {name: required}
look: {theme: Fresh, layout: stack}
dimensions:
  - name: Planning
    measures: How you spread your work out ahead of deadlines
    bands:
      - name: Last minute
        text: Deadlines probably decide when you work, and some of them take you by surprise. That can mean late nights and handing in less than you are capable of.
        advice: |-
          - Put every deadline and test date in one calendar today.
          - When work is set, spend five minutes starting it that same day.
          - Choose three half-hour study slots for next week.
      - name: Half planned
        text: You usually know what is coming, but the plan slips when life gets busy. Big tasks are probably the ones that get left.
        advice: |-
          - Split your next big task into steps you can finish in one sitting.
          - Set your own deadline two days before the real one.
          - Take ten minutes each weekend to look at the week ahead.
      - name: Well ahead
        text: You see work coming and make room for it. That leaves you time to check things, and to cope when something goes wrong.
        advice: |-
          - Give the best slot in your week to your hardest subject.
          - Keep one slot empty for catching up.
          - Plan an evening off as firmly as you plan your work.
  - name: Focus
    measures: How well you keep your attention on the work in front of you
    bands:
      - name: Scattered
        text: Your attention gets pulled away a lot, so work takes longer than it needs to. You may feel you have studied all evening with little to show for it.
        advice: |-
          - Leave your phone in another room while you work.
          - Set a timer for ten minutes and do just one task until it rings.
          - Try the library or a homework club if home is noisy.
      - name: On and off
        text: You can concentrate once you get going. Dull or difficult work is probably where you start to drift.
        advice: |-
          - Write down what you want to finish before you sit down.
          - Work for 25 minutes, then get up and move for five.
          - Jot stray thoughts on paper and deal with them in the break.
      - name: Focused
        text: When you sit down to study, you mostly study. You get more from each hour, which leaves more of the day for other things.
        advice: |-
          - Start each session with the task that needs the most thought.
          - Take your breaks even when it is going well.
          - Before an exam, practise working for as long as the paper lasts.
  - name: Remembering
    measures: Whether the way you revise makes things stick
    bands:
      - name: Rereading
        text: Most of your revision seems to be looking things over. That makes a page feel familiar, but the answer may still not come when the book is shut.
        advice: |-
          - After reading a page, cover it and write down what you remember.
          - Turn one topic into ten question-and-answer cards.
          - Try those cards tomorrow, then again next week.
      - name: Mixing it up
        text: You test yourself some of the time, perhaps mainly when an exam is close. Some topics stay with you while others fade.
        advice: |-
          - Begin each session with three questions on an older topic.
          - Try practice questions before you look at your notes.
          - Keep a list of what you got wrong and return to it in a few days.
      - name: Sticking
        text: You practise pulling ideas out of your memory, and you come back to them. It feels harder than rereading, and that effort is what helps them last.
        advice: |-
          - Mix questions from different topics in one session.
          - Leave longer gaps before retesting the things you know well.
          - Do a past paper against the clock and mark it yourself.
  - name: Getting unstuck
    measures: What you do with mistakes, feedback and things you do not understand
    bands:
      - name: Going alone
        text: When something does not make sense, you tend to move on and hope. Asking can feel awkward, but small gaps get harder to fill the longer they are left.
        advice: |-
          - Write down one thing that confused you this week.
          - Ask a teacher about it after the lesson or in a message.
          - Redo one question you got wrong on your last marked work.
      - name: Reaching out
        text: You follow up some problems and let others go. Feedback probably gets read more often than it gets used.
        advice: |-
          - Copy one comment from your last task to the top of the next.
          - If you are still stuck after 15 minutes, write down your question for someone.
          - Agree with a classmate to compare answers once a week.
      - name: Resourceful
        text: You treat being stuck as something to sort out. Mistakes and comments show you what to work on, and you act on them.
        advice: |-
          - Look through your last three marked tasks for a mistake that repeats.
          - Ask a teacher what would lift your best work further.
          - Talk a classmate through a problem you once found hard.
total:
  name: Study habits
  bands:
    - name: Starting out
      text: Studying may feel like a lot of worry for not much reward at the moment. These habits can all be learnt, and nobody needs to learn them all at once.
      advice: |-
        - Pick one step from your lowest-scoring area.
        - Do it at the same time each day, such as straight after a meal.
        - Ask a teacher or friend to check in with you next week.
    - name: Building
      text: You have some good habits, though they may disappear when you are tired or busy. Making them regular will probably help more than adding extra hours.
      advice: |-
        - Choose the habit you drop first in a busy week and set a reminder for it.
        - Tick off each day that you manage it.
        - Take this check again in a month to see what has moved.
    - name: Going strong
      text: You have a way of studying that works on most days. The job now is to keep it going without letting it crowd out rest.
      advice: |-
        - Use your best habit on the subject you like least.
        - Keep your usual bedtime in the run-up to exams.
        - Write down your routine so you can restart it after the holidays.
questions:
  - text: I wrote down deadlines as soon as I was given them.
    help: Think about the last four weeks of term, here and throughout.
    dimension: Planning
  - text: I decided in advance when I would study.
    dimension: Planning
  - text: I started a piece of work the night before it was due.
    dimension: Planning
    reverse: true
  - text: I split big tasks into smaller steps.
    dimension: Planning
  - text: I studied somewhere I was unlikely to be interrupted.
    dimension: Focus
  - text: I stopped in the middle of a task to check my phone.
    dimension: Focus
    reverse: true
  - text: I stayed with one task until my next break.
    dimension: Focus
  - text: I got going within a few minutes of sitting down to study.
    dimension: Focus
  - text: I tested myself with my notes out of sight.
    dimension: Remembering
  - text: I went back to a topic a few days after first learning it.
    dimension: Remembering
  - text: Reading my notes again was the only revision I did.
    dimension: Remembering
    reverse: true
  - text: I explained a new idea in my own words.
    dimension: Remembering
  - text: I asked someone for help when I was stuck.
    dimension: Getting unstuck
  - text: I put marked work away without reading the comments.
    dimension: Getting unstuck
    reverse: true
  - text: I had another go at questions I had got wrong.
    dimension: Getting unstuck
  - text: I skipped something I did not understand without coming back to it.
    dimension: Getting unstuck
    reverse: true
