# Model-written for Formwright. Not a validated instrument.
planType: consultation
description: Sleep and energy
audience: Adults who would like to sleep better or feel less tired during the day
intro: >-
  How you sleep depends on the whole day, not only the night. Think about **the last two weeks**
  and choose how often each thing happened. If you work shifts, read “night” and “morning” as the
  times when you go to bed and get up.
closing: >-
  Change one thing at a time and give it a fortnight. See a doctor if poor sleep or tiredness has
  gone on for weeks, or if you snore loudly or wake up gasping. Never drive when you are sleepy.
paging: question
wellbeing: true
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
look: {theme: Mystic, layout: stack}
expert:
  name: Sleep coach
  persona: >-
    A calm, practical coach who never scolds. Asks about the person’s days and commitments before
    suggesting one small change. Does not diagnose or advise on medicines or supplements, and
    suggests seeing a doctor when a problem is lasting or severe.
  welcome: >-
    Hello. We can go through your result together and find one change that suits the life you
    really have. What bothers you most, the nights or the days?
  openers:
    - Which one change should I try first?
    - What should I do when I wake in the night?
    - How can I get through the afternoon slump?
  knowledge: |-
    Two things largely govern sleep. The need for it builds the longer someone is awake, and the body clock sets when they feel sleepy or alert. Most adults need about seven to nine hours, though people differ. Waking briefly in the night is normal, and so is a dip in alertness after lunch.

    A regular getting-up time is usually the best place to start, including at weekends. Daylight soon after waking helps to set the body clock. Being active during the day tends to help too. A nap is best kept short and early in the afternoon, because long or late naps make it harder to fall asleep at night.

    Caffeine stays in the body for many hours, so an afternoon coffee, tea or energy drink can still matter at bedtime. Alcohol may bring sleep sooner but breaks it up later. Nicotine and heavy late meals can also disturb it. A bedroom that is dark, quiet and comfortably cool helps, as does a calm last hour with dim light and no work.

    Trying hard to sleep keeps people awake. Someone lying awake and frustrated can get up, do something quiet in low light and return when sleepy. Turning the clock away helps. So can writing down worries and tomorrow’s tasks earlier in the evening. After a bad night, it is usually better to keep to the normal routine.

    Shift workers, carers and new parents cannot always choose their hours. Work with what they can change, such as blackout curtains, earplugs or sharing night duties.

    Suggest a doctor for sleep trouble that lasts for weeks and affects daily life, loud snoring, gasping or pauses in breathing, restless legs, dozing off unintentionally, lasting low mood, or tiredness despite enough sleep. Cognitive behavioural therapy for insomnia is a well-established treatment to ask about. Questions about medicines belong with a doctor or pharmacist. Nobody should drive or use machinery while sleepy. Anyone who mentions harming themselves should be urged to contact emergency services or a crisis line at once.
dimensions:
  - name: Rhythm
    measures: How regular a pattern your body clock has to follow
    bands:
      - name: Shifting
        text: Your hours move around a good deal, by choice or because life demands it. You may feel wide awake at bedtime and heavy when it is time to get up.
        advice: |-
          - Choose a getting-up time you could keep on most days.
          - Step outside for some daylight soon after you wake.
          - If you work shifts, keep the same routine before bed whatever the hour.
      - name: Loose
        text: You have a pattern, but late nights or lie-ins pull it out of shape. The first morning back after a break may be the hardest.
        advice: |-
          - On days off, get up within an hour of your usual time.
          - Set an evening reminder to start heading for bed.
          - Have your first drink of the day outdoors or by a bright window.
      - name: Regular
        text: Your body mostly knows when to expect sleep. That makes the odd late night easier to recover from.
        advice: |-
          - Keep your usual getting-up time after a poor night.
          - Keep getting outside when the mornings are dark.
          - When your schedule has to change, move it a little each day.
  - name: Winding down
    measures: How well your evenings prepare you for sleep
    bands:
      - name: Switched on
        text: Your day tends to run right up to the moment the light goes out. It is no surprise if your mind keeps going for a while afterwards.
        advice: |-
          - Keep the last 20 minutes before bed for something quiet.
          - Charge your phone out of reach of the bed.
          - Switch to caffeine-free drinks after lunch.
      - name: Slowing
        text: Some evenings ease you towards sleep and others do not. The routine probably disappears on the busy days when you need it most.
        advice: |-
          - Make a ten-minute version of your routine for late evenings.
          - Write tomorrow’s list before you go into the bedroom.
          - Turn the lights down an hour before bed.
      - name: Settled
        text: Your evenings give sleep a good chance. If nights are still difficult, the cause probably lies somewhere else.
        advice: |-
          - Keep the parts of your routine that you enjoy most.
          - Take one of them with you when you sleep away from home.
          - Check that your bedroom is dark, quiet and cool.
  - name: Restful nights
    measures: How easily you fall asleep and stay asleep
    bands:
      - name: Broken
        text: Sleep is hard to find or hard to hold on to. Nights like these can feel very long, and you may have started to dread going to bed.
        advice: |-
          - If you are lying awake and frustrated, get up and do something quiet until you are sleepy.
          - Turn the clock away so that you cannot count the hours.
          - If this has gone on for weeks, see a doctor, because sleep problems can be treated.
      - name: Uneven
        text: You have good nights and poor ones, and may not know which to expect. There is often a pattern once you look for it.
        advice: |-
          - For a week, jot down each morning how you slept and what the evening was like.
          - Go to bed when you feel sleepy, not just tired.
          - If you drink alcohol, compare a few nights without it.
      - name: Sound
        text: Sleep usually comes when you want it and lasts the night. An occasional bad one is normal and needs no fixing.
        advice: |-
          - Leave enough hours in bed for the sleep you need.
          - Keep work out of the bed, even in busy weeks.
          - After a bad night, carry on with your usual routine.
  - name: Daytime energy
    measures: How awake and able you feel through the day
    bands:
      - name: Flagging
        text: Getting through the day is taking real effort. Tiredness like this can wear down your patience and mood, and sleep is only one of its possible causes.
        advice: |-
          - Talk to a doctor, especially if you are tired even after a full night.
          - Do not drive or use machinery while you are sleepy.
          - Put off one demand this week and give the time to rest.
      - name: Up and down
        text: You have good hours and stretches where you run flat. An afternoon dip is normal, but yours may be taking more of the day than you would like.
        advice: |-
          - Do demanding work in the hours when you feel sharpest.
          - Take a short walk outside when the dip arrives.
          - If you nap, keep it to about 20 minutes in the early afternoon.
      - name: Lively
        text: You generally have the energy that your day asks for. That is one of the better signs that you are getting enough rest.
        advice: |-
          - Note how long you sleep before your best days.
          - Keep some movement in every day.
          - Treat a run of tired days as a cue to look at your routine.
total:
  name: Sleep and energy overall
  bands:
    - name: Running low
      text: Several things seem to be standing between you and proper rest. It is difficult to change anything when you are tired, so start small and accept some help.
      advice: |-
        - Begin with a regular getting-up time.
        - Keep a simple sleep diary for two weeks.
        - Take it to a doctor if things have not eased, or go sooner if you are struggling.
    - name: Getting by
      text: Some things are helping your sleep and others are working against it. You probably manage most days without feeling at your best.
      advice: |-
        - Choose one step from your lowest-scoring area.
        - Keep it up for two weeks before adding another.
        - Judge it by how your days feel rather than by any single night.
    - name: Well rested
      text: On the whole, your habits and your sleep are supporting each other. There is no need to chase a perfect night.
      advice: |-
        - Decide which habit you will keep however busy life gets.
        - Look at any area that scored well below the others.
        - Come back to this check after a change of job, home or routine.
questions:
  - text: I got up within an hour of the same time, even on days off.
    help: Think about the last two weeks, here and throughout.
    dimension: Rhythm
  - text: I stayed up much later than I meant to.
    dimension: Rhythm
    reverse: true
  - text: I spent time in daylight soon after getting up.
    dimension: Rhythm
  - text: I went to bed at about my usual time.
    dimension: Rhythm
  - text: I spent the last half hour before bed doing something calm.
    dimension: Winding down
  - text: I had a drink with caffeine in the six hours before bed.
    dimension: Winding down
    reverse: true
  - text: I put my phone away before getting into bed.
    dimension: Winding down
  - text: I finished the day’s tasks at least an hour before bed.
    dimension: Winding down
  - text: I fell asleep within about half an hour of turning out the light.
    dimension: Restful nights
  - text: I lay awake for a long stretch in the middle of the night.
    dimension: Restful nights
    reverse: true
  - text: I slept until about the time I wanted to wake.
    dimension: Restful nights
  - text: I woke feeling that I had slept enough.
    dimension: Restful nights
  - text: I felt alert within an hour of getting up.
    dimension: Daytime energy
  - text: I struggled to stay awake when I needed to.
    dimension: Daytime energy
    reverse: true
    alert:
      above: 3
      text: You said that you often struggle to stay awake. Please tell a doctor, and do not drive or use machinery while you feel sleepy.
  - text: I kept my mind on what I was doing through the afternoon.
    dimension: Daytime energy
  - text: I dropped a plan because I was too tired for it.
    dimension: Daytime energy
    reverse: true
