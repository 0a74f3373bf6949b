# Model-written for Formwright. Not a validated instrument.
planType: report
description: Presentation feedback
audience: A speaker and the people who have just watched their talk, pitch or class presentation
intro: >-
  It is hard to know how a talk comes across from the front of the room. Think about **the
  presentation {subject} has just given** and say how far you agree with each statement. If you were
  the speaker, picture it from the audience’s seats.
closing: >-
  Thank you. One thing to keep and one thing to change is plenty to take into the next talk.
paging: question
answerScale: [Strongly disagree, Disagree, Neither agree nor disagree, Agree, Strongly agree]
look: {theme: Warm, layout: cube}
dimensions:
  - name: Structure
    measures: How easy the talk was to follow from opening to close
    format: mean
    bands:
      - name: Wandering
        text: The thread of the talk was hard to hold on to. Listeners may remember some details without being sure what they added up to.
        advice: |-
          - Write the main message as one sentence before making any slides.
          - Keep three points that support it and cut the rest.
          - Say the message near the start and again at the end.
      - name: Taking shape
        text: The outline came through, with a few places where listeners could lose their way. The joins and the ending are good places to look first.
        advice: |-
          - Write one sentence to link each section to the next.
          - Rehearse with a timer and decide in advance what can be dropped.
          - Learn the last two sentences by heart.
      - name: Well built
        text: The talk had a clear point and a clear route to it. Listeners could give their attention to the ideas.
        advice: |-
          - Ask a listener a day later what they remember.
          - Try opening with a question or a short story.
          - Prepare a two-minute version for when time is cut.
  - name: Explanation
    measures: How well the ideas were made clear for this audience
    format: mean
    bands:
      - name: Hard going
        text: The ideas did not quite reach the people in the room. This often happens when a speaker knows a subject well and forgets which steps are new to others.
        advice: |-
          - Find out beforehand what the audience already knows.
          - Give each main point one concrete example.
          - Rehearse with someone new to the topic and note where they get lost.
      - name: Mostly clear
        text: Much of it made sense, though some parts asked a lot of the audience. A little less material, explained more fully, would probably go further.
        advice: |-
          - Replace or explain each specialist term.
          - Keep each slide or section to one idea.
          - After each fact, say why it matters to these listeners.
      - name: Illuminating
        text: The ideas were pitched well and backed up. Listeners could probably explain the main points to someone who was not there.
        advice: |-
          - Save the examples that worked best for future talks.
          - Address the strongest objection before anyone raises it.
          - Try the same material on a very different audience.
  - name: Delivery
    measures: How voice, pace and attention to the audience carried the talk
    format: mean
    bands:
      - name: Finding feet
        text: The delivery made the content harder to take in. Nerves often show up as speed, a quiet voice or reading aloud, and all of these ease with practice.
        advice: |-
          - Rehearse aloud three times, standing up if possible.
          - Swap the full script for a few prompt words.
          - Take one slow breath at the end of each point.
      - name: Steady
        text: The delivery did its job, with some stretches livelier than others. Attention may have drifted when the notes or slides took over.
        advice: |-
          - Record two minutes of a rehearsal and watch it for one thing to change.
          - Mark three places to pause.
          - Say each key sentence to the audience, away from the notes.
      - name: Engaging
        text: The talk was easy to listen to and felt addressed to the people there. The delivery helped the message along.
        advice: |-
          - Let a silence run a little longer after the most important point.
          - Add a moment when the audience does or decides something.
          - Volunteer for a larger or less familiar room.
total:
  name: The talk as a whole
  format: mean
  bands:
    - name: First draft
      text: This time the talk did not land as it might have. That is disappointing after the effort of giving it, but a few changes in preparation can make a large difference.
      advice: |-
        - Read the comments on what worked before anything else.
        - Rework the talk around a single message.
        - Give it again soon to two or three friendly listeners.
    - name: Promising
      text: The audience got something from this talk, and there is more to be had from it. One more round of cutting and rehearsing would show.
      advice: |-
        - Choose one step from the lowest-rated area.
        - Rehearse the weakest section on its own.
        - Ask someone to watch for that one thing next time.
    - name: Convincing
      text: The talk came across well as a whole. It is worth working out why, so that it can be done again on purpose.
      advice: |-
        - Note how this talk was prepared while it is still fresh.
        - Compare the self-rating with the audience’s for any surprises.
        - Try one new technique in the next talk.
questions:
  - text: "{subject} made the purpose of the talk clear near the start."
    dimension: Structure
  - text: "{subject} signalled each move to a new point."
    dimension: Structure
  - text: "{subject} spent time on details unrelated to the main message."
    dimension: Structure
    reverse: true
  - text: "{subject} ended with a clear point to take away."
    dimension: Structure
  - text: "{subject} gave examples that made the ideas easier to understand."
    dimension: Explanation
  - text: "{subject} used unfamiliar terms without explaining them."
    dimension: Explanation
    reverse: true
  - text: "{subject} backed up the main claims with evidence."
    dimension: Explanation
  - text: "{subject} showed why the topic mattered to this audience."
    dimension: Explanation
  - text: "{subject} spoke loudly enough to be heard."
    dimension: Delivery
  - text: "{subject} went too quickly for listeners to keep up."
    dimension: Delivery
    reverse: true
  - text: "{subject} used changes of tone to bring out the important points."
    dimension: Delivery
  - text: "{subject} read most of the talk out word for word."
    dimension: Delivery
    reverse: true
  - type: longtext
    text: Which moment of the talk worked best, and why?
    required: false
  - type: longtext
    text: What one thing should {subject} change before giving it again?
    required: false
