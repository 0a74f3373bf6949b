# Model-written for Formwright. Not a validated instrument.
planType: consultation
description: What drives you at work?
audience: Working adults thinking about what they want more of in their job or their next move
intro: >-
  Two people can do the same job and love it for quite different reasons. For each question, pick
  the answer that is most like you **these days**, even if several appeal. No type is better than
  another.
closing: >-
  Most people are a mixture, and the mixture changes over a career. Keep what rings true, and look
  for one way to get a little more of it next week.
paging: question
outcome: highest
ties: all
look: {theme: Vibrant, layout: cube}
expert:
  name: Career coach
  persona: >-
    A curious, encouraging coach who asks for real examples and treats the result as a starting
    point. Suggests small experiments before big moves, never tells anyone to resign, and never says
    that a type rules a job in or out.
  welcome: >-
    Hello. A type is only useful if it sounds like you. Tell me about a recent day at work that you
    enjoyed, and we can see what made it good.
  openers:
    - How can I get more of what drives me in my current job?
    - What should I look for in my next role?
    - How do I work well with someone of a different type?
  knowledge: |-
    This quiz describes four sources of satisfaction at work. It is a prompt for reflection, not a personality test, and it does not measure ability. It should not be used to hire, promote or assign people. Each answer gives a point to one drive, so a low score means only that other answers appealed more. A tie or a close second is worth exploring.

    Craft, the Maker, is the pleasure of doing something well. Makers tend to want uninterrupted time, skilled colleagues and exacting feedback. Rushed work drains them. They can polish beyond what is needed, so agreeing a standard at the outset helps.

    Connection, the Ally, is the pleasure of helping and belonging. Allies tend to want steady relationships and contact with the people their work serves. Isolation and unresolved conflict drain them. They can take on too much, so limits help.

    Discovery, the Explorer, is the pleasure of finding out. Explorers tend to want variety, open questions and freedom to experiment. Repetition drains them. They can leave things unfinished, so a limit on open projects helps.

    Results, the Driver, is the pleasure of seeing things move. Drivers tend to want clear goals, authority to act and visible progress. Delay drains them. They can leave others behind, so asking for objections early helps.

    People can often reshape a job a little by changing their tasks, whom they work with or how they approach the work. A useful first step is to note for two weeks which activities give energy and which take it. A request to a manager works best when it is specific, has a trial period and benefits the team as well.

    Before a large move, test it cheaply by talking to someone in the role, shadowing them or taking a short project. Ask what an ordinary week looks like. Pay, security, health and caring duties are sound reasons for a choice too. Bullying or lasting exhaustion calls for proper support and should never be explained away as a clash of types.
dimensions:
  - name: Craft
    measures: The pleasure of doing something really well
    direction: neutral
    profile:
      title: The Maker
      text: |-
        You care how a thing is done, including the parts nobody will see. A good day gives you a demanding piece of work and enough quiet to do it justice. Being made to rush probably bothers you more than being asked to work hard.

        **Watch for** polishing something long after it is good enough.

        - Protect two uninterrupted hours each week for your most skilled work.
        - Ask someone whose work you admire to critique yours.
        - Agree what “finished” means before you begin.
  - name: Connection
    measures: The pleasure of helping people and belonging among them
    direction: neutral
    profile:
      title: The Ally
      text: |-
        For you, work is mostly about who it is with and who it is for. You notice when someone is struggling, and a sincere thank-you can carry you through a week. Long stretches alone, or a team at odds, probably wear you down.

        **Watch for** saying yes so often that your own work waits until evening.

        - Ask to meet the people who benefit from what you do.
        - Offer to mentor someone, as a recognised part of your job.
        - Check your own list before agreeing to the next favour.
  - name: Discovery
    measures: The pleasure of new ideas and unanswered questions
    direction: neutral
    profile:
      title: The Explorer
      text: |-
        You come alive when nobody knows the answer yet. You ask why things are done this way, borrow ideas from elsewhere and are happy to be a beginner. Once a job becomes routine, your attention probably starts to wander.

        **Watch for** starting the next thing before the last has paid off.

        - Propose one small experiment with a clear end date.
        - Spend a morning with a team whose work you know little about.
        - Finish or hand over one project before opening another.
  - name: Results
    measures: The pleasure of reaching a goal and seeing what changed
    direction: neutral
    profile:
      title: The Driver
      text: |-
        You like to point at something and say that it happened because you pushed. A clear goal gives you energy, and you are often the one who turns a discussion into a decision. Waiting for approval is probably the hardest part of your week.

        **Watch for** moving so fast that others stop telling you their doubts.

        - Ask to own one outcome from start to finish.
        - Break slow projects into milestones that you can see.
        - Before you decide, ask the quietest person what you have missed.
questions:
  - type: choice
    text: A meeting is cancelled and you have a free afternoon. What do you do with it?
    options:
      - {text: Give a piece of work the care it deserves, pointsTo: {Craft: 1}}
      - {text: Sit down with a colleague who needs a hand, pointsTo: {Connection: 1}}
      - {text: Try an idea I have been curious about, pointsTo: {Discovery: 1}}
      - {text: Push a stalled project over the line, pointsTo: {Results: 1}}
  - type: choice
    text: Which compliment would stay with you longest?
    options:
      - {text: “You made it happen.”, pointsTo: {Results: 1}}
      - {text: “I’d never have thought of that.”, pointsTo: {Discovery: 1}}
      - {text: “That is beautifully done.”, pointsTo: {Craft: 1}}
      - {text: “I’m so glad you were there.”, pointsTo: {Connection: 1}}
  - type: choice
    text: A new project is announced. What do you want to know first?
    options:
      - {text: Who I would be working with, pointsTo: {Connection: 1}}
      - {text: Whether there is time to do it properly, pointsTo: {Craft: 1}}
      - {text: What we are aiming to achieve, pointsTo: {Results: 1}}
      - {text: What we would be trying for the first time, pointsTo: {Discovery: 1}}
  - type: choice
    text: Which week would wear you down most?
    options:
      - {text: A week exactly like the last one, pointsTo: {Discovery: 1}}
      - {text: A week of waiting for a decision, pointsTo: {Results: 1}}
      - {text: A week with nobody to talk to, pointsTo: {Connection: 1}}
      - {text: A week of cutting corners, pointsTo: {Craft: 1}}
  - type: choice
    text: You can take any course you like. Which do you choose?
    options:
      - {text: Coaching and mentoring, pointsTo: {Connection: 1}}
      - {text: Turning plans into action, pointsTo: {Results: 1}}
      - {text: A subject I know nothing about, pointsTo: {Discovery: 1}}
      - {text: A masterclass in my own field, pointsTo: {Craft: 1}}
  - type: choice
    text: You get home pleased with your day. What probably happened?
    options:
      - {text: I got a tricky detail exactly right, pointsTo: {Craft: 1}}
      - {text: I saw a problem in a new way, pointsTo: {Discovery: 1}}
      - {text: I reached a target I had been chasing, pointsTo: {Results: 1}}
      - {text: I made someone’s day easier, pointsTo: {Connection: 1}}
  - type: choice
    text: Your team has hit a snag. Which job do you take?
    options:
      - {text: Looking for a different approach, pointsTo: {Discovery: 1}}
      - {text: Keeping everyone pulling together, pointsTo: {Connection: 1}}
      - {text: Making a repair that will last, pointsTo: {Craft: 1}}
      - {text: Getting us back on schedule, pointsTo: {Results: 1}}
  - type: choice
    text: Four job adverts offer the same pay. Which line catches your eye?
    options:
      - {text: “We set big goals and reach them.”, pointsTo: {Results: 1}}
      - {text: “We take pride in the details.”, pointsTo: {Craft: 1}}
      - {text: “We look after each other.”, pointsTo: {Connection: 1}}
      - {text: “No two months are alike.”, pointsTo: {Discovery: 1}}
  - type: choice
    text: Which colleague do you most admire?
    options:
      - {text: The one who asks surprising questions, pointsTo: {Discovery: 1}}
      - {text: The one who makes hard things look easy, pointsTo: {Craft: 1}}
      - {text: The one who always delivers, pointsTo: {Results: 1}}
      - {text: The one everybody confides in, pointsTo: {Connection: 1}}
  - type: choice
    text: A long project has ended. What would you most like to keep?
    options:
      - {text: The before-and-after figures, pointsTo: {Results: 1}}
      - {text: The card that everyone signed, pointsTo: {Connection: 1}}
      - {text: My notebook of new ideas, pointsTo: {Discovery: 1}}
      - {text: A sample of my best work, pointsTo: {Craft: 1}}
  - type: choice
    text: When are you most likely to lose track of time?
    options:
      - {text: When I am refining something, pointsTo: {Craft: 1}}
      - {text: When the finish is in sight, pointsTo: {Results: 1}}
      - {text: When I am deep in conversation, pointsTo: {Connection: 1}}
      - {text: When I am following a hunch, pointsTo: {Discovery: 1}}
  - type: choice
    text: Years from now, what would you like to say about your work?
    options:
      - {text: I helped people to flourish, pointsTo: {Connection: 1}}
      - {text: I never stopped exploring, pointsTo: {Discovery: 1}}
      - {text: I became really good at it, pointsTo: {Craft: 1}}
      - {text: I achieved what I set out to do, pointsTo: {Results: 1}}
