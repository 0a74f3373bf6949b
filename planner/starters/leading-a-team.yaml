# Model-written for Formwright. Not a validated instrument.
planType: assessment
description: Leading a team
audience: Managers and team leaders taking stock, alone or before a conversation with a coach
intro: >-
  Managing leaves little time to look at how you manage. Think about **the last three months** and
  answer with what your team would have seen you do, rather than what you intended. You will come
  away with a strength to lean on and a habit to practise.
closing: >-
  This is your own view, and your team may see things differently. Choose one habit, tell them you
  are working on it, and ask in a month what they have noticed.
paging: question
answerScale: [Never, Rarely, Sometimes, Often, Almost always]
look: {theme: Classic, layout: flat}
dimensions:
  - name: Direction
    measures: How clear you make what matters most, and why
    bands:
      - name: Hazy
        text: The priorities may be clearer in your head than in anyone else’s. People are probably working hard on their best guess, and some of that work has to be redone.
        advice: |-
          - Write the team’s three priorities for this month on one page.
          - Ask each person what they think comes first, and compare.
          - With your next request, say what finished looks like and when it is due.
      - name: Taking shape
        text: People know the broad aim, but it blurs when new work arrives. They may come back to you often to ask what comes first.
        advice: |-
          - Whenever you add a priority, name the one that moves down.
          - Open your weekly meeting with the same short list of goals.
          - Give the reason for your next decision before the details.
      - name: Clear
        text: You say what matters and why, and you keep saying it. That lets people make sensible choices when you are not there.
        advice: |-
          - Ask your newest colleague to explain the priorities back to you.
          - Invite the team to draft the next set of goals.
          - Stop one piece of work that no longer serves them.
  - name: Delegation
    measures: How fully you hand over work and the decisions that go with it
    bands:
      - name: Holding on
        text: A great deal still passes through your hands. It may feel quicker or safer that way, but it leaves you overloaded and others waiting.
        advice: |-
          - List last week’s tasks and mark those that only you could have done.
          - Hand over one of the others, agreeing the result and a date to check in.
          - If it comes back imperfect, give comments and let its owner fix it.
      - name: Letting go
        text: You hand work over, but tend to step back in when the stakes rise. People may be unsure which decisions are really theirs.
        advice: |-
          - For each project, agree what its owner can decide without you.
          - Replace unplanned checking with one scheduled review.
          - When someone brings a problem, ask what they recommend.
      - name: Trusting
        text: People get real ownership from you, with room to do things their way. That frees you for the work that only you can do.
        advice: |-
          - Check that the interesting work is not always going to the same person.
          - Ask each owner whether they want more support or less.
          - Let someone else present the team’s work to senior colleagues.
  - name: Feedback
    measures: How promptly and specifically you tell people how they are doing
    bands:
      - name: Held back
        text: Much of what you notice goes unsaid, perhaps to spare feelings or for lack of time. People are left to guess, and a formal review may come as a shock.
        advice: |-
          - Tell one person today exactly what they did well and why it helped.
          - Book the conversation you have been putting off.
          - Prepare for it by noting what happened, its effect and one open question.
      - name: Occasional
        text: You give feedback when the moment is easy or the need is obvious. The more awkward messages may arrive late, or so softened that they are missed.
        advice: |-
          - Aim to raise a concern within two working days.
          - Keep five minutes of each one-to-one for feedback in both directions.
          - End by asking what the other person is taking away.
      - name: Timely
        text: People hear from you while the work is fresh, in terms they can act on. They are likely to know where they stand.
        advice: |-
          - Check who has had the least feedback from you this month.
          - Go back and say so when you see someone has changed.
          - Start a short review after each project so colleagues hear from each other.
  - name: Listening
    measures: How easy you make it to bring you doubts, ideas and bad news
    bands:
      - name: Hurried
        text: Under pressure, you may reach an answer before others have finished the question. A quiet team can look like agreement when people have simply stopped offering.
        advice: |-
          - Give your view last in your next meeting.
          - Sum up what you have heard before you reply.
          - Thank the next person who brings bad news before asking anything else.
      - name: Receptive
        text: You listen well when you have the time and the topic is comfortable. Confident people probably reach you more easily than quiet ones.
        advice: |-
          - Send questions ahead of a meeting so that everyone can think.
          - Ask “What could go wrong with this?” and wait through the silence.
          - Tell people what happened to their suggestions.
      - name: Attentive
        text: You make room for other views and own your mistakes. That gives you a good chance of hearing about problems while they are small.
        advice: |-
          - Ask each person what is still hard to say in this team.
          - Take turns to argue against the favoured plan.
          - When someone changes your mind, say so in front of the others.
  - name: Developing people
    measures: How much you invest in what each person could do next
    bands:
      - name: Squeezed out
        text: Today’s work is taking the time that growth would need. People may be doing well and still wondering whether they have to leave to move on.
        advice: |-
          - Book half an hour with each person to talk only about their future.
          - Agree one skill that each would like to build.
          - If a one-to-one has to move, rebook it in the same week.
      - name: In bursts
        text: You care about people’s growth, and it gets attention when things are calm. Good plans may then sit untouched until the next review.
        advice: |-
          - Match one upcoming task to each person’s learning goal.
          - Return to that goal in a one-to-one every month.
          - After a demanding task, ask what they would do differently.
      - name: Nurturing
        text: You treat everyday work as a chance for people to grow. Over time the team can take on more and depends less on you.
        advice: |-
          - Introduce each person to someone useful outside the team.
          - Prepare a colleague to cover for you on your next leave.
          - Put someone forward for an opportunity they would not ask for.
total:
  name: Leadership habits
  bands:
    - name: Early days
      text: Getting the work done may be leaving little room for leading the people who do it. That is common in a new role or a hard season, and each of these habits can be practised.
      advice: |-
        - Set up a regular one-to-one with everyone who reports to you.
        - Take one step from your lowest-scoring area this week.
        - Ask a manager you respect to talk things over once a month.
    - name: Developing
      text: You do much of what a team needs, though not yet every week. The habits that come least naturally are probably the first to go under pressure.
      advice: |-
        - Recall your hardest recent week and note which habit you dropped.
        - Tie that habit to a meeting that is already in your diary.
        - Spend ten minutes each Friday noting what you tried and what happened.
    - name: Established
      text: By your own account, good habits are part of your ordinary week. The next thing to learn is whether everyone on the team experiences them equally.
      advice: |-
        - Ask your team to rate you, and compare their view with yours.
        - Ask a peer where you overuse your strongest habit.
        - Offer to mentor someone who is new to managing.
questions:
  - text: I told the team which of our priorities came first.
    help: Think about the last three months, here and throughout.
    dimension: Direction
  - text: I explained the reason behind the work I asked for.
    dimension: Direction
  - text: I added new work without saying what could wait.
    dimension: Direction
    reverse: true
  - text: I described what a good result would look like before work began.
    dimension: Direction
  - text: I let people choose how to reach an agreed result.
    dimension: Delegation
  - text: I redid someone’s work myself after handing it over.
    dimension: Delegation
    reverse: true
  - text: I told people which decisions they could make without me.
    dimension: Delegation
  - text: I kept a task because explaining it would have taken longer.
    dimension: Delegation
    reverse: true
  - text: When I praised someone, I named exactly what they had done.
    dimension: Feedback
  - text: I raised a concern within a few days of noticing it.
    dimension: Feedback
  - text: I put off a conversation because it would be uncomfortable.
    dimension: Feedback
    reverse: true
  - text: When I asked someone to improve, I gave a recent example.
    dimension: Feedback
  - text: I asked for other people’s views before giving mine.
    dimension: Listening
  - text: I started answering before the other person had finished.
    dimension: Listening
    reverse: true
  - text: I thanked people for telling me about problems.
    dimension: Listening
  - text: When I got something wrong, I said so to the team.
    dimension: Listening
  - text: I asked people what they wanted to get better at.
    dimension: Developing people
  - text: I gave someone a task because of what it would teach them.
    dimension: Developing people
  - text: I cancelled a one-to-one to make room for other work.
    dimension: Developing people
    reverse: true
  - text: I helped people think a problem through to their own answer.
    dimension: Developing people
