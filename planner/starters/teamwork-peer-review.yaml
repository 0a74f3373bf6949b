# Model-written for Formwright. Not a validated instrument.
planType: report
description: Group project peer review
audience: Students rating themselves and the other members of their project group
intro: >-
  Think about how {subject} worked with the group **from the start of this project until now**. Go
  by what you saw, not by how well you get on, and remember the work that happened outside meetings.
  If you are rating yourself, be as fair as you would be to anyone else.
closing: >-
  Thank you for being honest and fair. If something in your group needs sorting out now, talk to
  your teacher or tutor without waiting for the results.
paging: question
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
look: {theme: Airy, layout: stack}
dimensions:
  - name: Doing a share
    measures: Taking on a fair part of the work and finishing it on time
    format: mean
    bands:
      - name: Behind
        text: The ratings suggest that work was often late, unfinished or left to others. There may be good reasons, but the group can only plan around the ones it knows about.
        advice: |-
          - Agree one clear task and a date for it with the group.
          - Share a rough version halfway to the deadline.
          - Tell the teacher or tutor if something outside the project is in the way.
      - name: Mostly there
        text: The work usually arrived, sometimes after a reminder or in a rush. Teammates may have felt they needed to check.
        advice: |-
          - Set a personal deadline one day before the group’s.
          - Check each piece against the brief before sharing it.
          - Volunteer for a task before they are handed out.
      - name: Reliable
        text: A fair share of the work was done, and done when promised. That takes a lot of worry out of a group project.
        advice: |-
          - Choose a task next time that teaches a new skill.
          - Speak up if the workload is becoming uneven.
          - Show the group one way of staying organised.
  - name: Keeping in touch
    measures: Turning up, replying and letting the group know how things stand
    format: mean
    bands:
      - name: Out of touch
        text: The group often seems not to have known how things were going. Silence is easily mistaken for not caring, even when work is being done.
        advice: |-
          - Agree on one place for group messages and check it daily.
          - Send a two-line update twice a week.
          - Say so straight away when stuck or unable to come.
      - name: On and off
        text: Contact was good at some points and thin at others. Problems may have come to light later than they needed to.
        advice: |-
          - Put all the group’s meetings in a calendar with reminders.
          - Reply briefly even when the full answer has to wait.
          - After a missed meeting, ask what was decided.
      - name: In touch
        text: The group knew what was happening and could get an answer when it needed one. That makes the separate parts much easier to fit together.
        advice: |-
          - Offer to post a short summary after each meeting.
          - Send a friendly message to anyone who has gone quiet.
          - Suggest agreeing reply times at the start of the next project.
  - name: Working together
    measures: Sharing ideas, listening and helping the whole group do well
    format: mean
    bands:
      - name: Apart
        text: There was not much give and take, whether from holding back or from taking over. Either way, the group probably missed some good ideas.
        advice: |-
          - Bring one idea and one question to the next meeting.
          - Repeat a teammate’s point before disagreeing with it.
          - Ask before changing anyone else’s work.
      - name: Joining in
        text: Ideas and help went both ways for much of the project. It may have been harder when opinions differed or time ran short.
        advice: |-
          - Ask someone who has not spoken what they think.
          - Offer to read a teammate’s section before it is due.
          - In a disagreement, compare both ideas against the brief.
      - name: Team player
        text: Ideas were offered and other people’s were given room. Teammates probably did better work as a result.
        advice: |-
          - Offer to lead a discussion where the group is divided.
          - Tell each teammate one thing they did that helped.
          - Try an unfamiliar role in the next group.
total:
  name: Teamwork overall
  format: mean
  bands:
    - name: Starting out
      text: This project seems to have been a difficult one for teamwork. It is one project, and working in a group is a skill that improves with practice.
      advice: |-
        - Go through the results with a teacher or tutor.
        - Choose one step from the lowest-rated area.
        - Ask the group what would help most from here on.
    - name: Contributing
      text: There was a real contribution here, with some gaps along the way. A small change, made every week, would be noticed.
      advice: |-
        - Compare the self-rating with the group’s and look at the biggest gap.
        - Pick one habit to keep up until the next deadline.
        - Ask a teammate halfway there how it is going.
    - name: Valued
      text: The ratings describe someone a group can count on and work well with. That will be useful long after this project is marked.
      advice: |-
        - Write down one example to use in an application or interview.
        - Look in the comments for one thing to try next.
        - Help the next group agree how it will work from the first day.
questions:
  - text: "{subject} took on a fair share of the work."
    help: Think about the whole project so far, here and throughout.
    dimension: Doing a share
  - text: "{subject} finished tasks by the dates the group agreed."
    dimension: Doing a share
  - text: "{subject} left tasks for other people to finish."
    dimension: Doing a share
    reverse: true
  - text: "{subject} produced work that was ready for the group to use."
    dimension: Doing a share
  - text: "{subject} came to the meetings the group arranged."
    dimension: Keeping in touch
  - text: "{subject} left the group’s questions unanswered for days."
    dimension: Keeping in touch
    reverse: true
  - text: "{subject} told the group how tasks were going without being asked."
    dimension: Keeping in touch
  - text: "{subject} spoke up early when there was a problem."
    dimension: Keeping in touch
  - text: "{subject} offered ideas in group discussions."
    dimension: Working together
  - text: "{subject} let other people finish making their point."
    dimension: Working together
  - text: "{subject} made decisions for the group without asking."
    dimension: Working together
    reverse: true
  - text: "{subject} offered help when a teammate was stuck."
    dimension: Working together
  - type: longtext
    text: What did {subject} do that helped the group most?
    required: false
  - type: longtext
    text: What is one thing {subject} could do differently in the next project?
    help: Write something you would find useful if it were written about you.
    required: false
