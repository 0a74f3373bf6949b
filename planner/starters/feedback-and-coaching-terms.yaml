# Model-written for Formwright. Not a validated instrument.
planType: learn
description: Feedback and coaching terms
audience: New managers, mentors and people starting to coach
intro: >-
  It is easier to use a skill, or catch a bad habit, once you have a name for it. Explain each term
  in your own words before you turn the card. The notes show how it sounds in a real conversation.
closing: >-
  Choose one technique to try in your next one-to-one, and one bias to watch for in your next review.
look: {theme: Soft, layout: flat}
dimensions:
  - {name: Giving feedback, measures: Saying what you noticed in a way that helps}
  - {name: Coaching, measures: Helping someone to think for themselves}
  - {name: Biases, measures: Ways in which a judgement of someone goes astray}
questions:
  - text: Observation
    back: What you saw or heard, with no judgement added
    help: “You arrived at ten past nine” is one. “You don’t care” is not.
    dimension: Giving feedback
  - text: Interpretation
    back: The meaning you give to what someone did
    help: Treat it as a guess, and check it by asking what was going on.
    dimension: Giving feedback
  - text: Impact
    back: The effect an action had on people or the work
    help: “The figures came late, so I had to move the client’s meeting.”
    dimension: Giving feedback
  - text: Intent
    back: What a person meant to achieve
    help: You cannot see it, so ask. Good intentions can still have a poor effect.
    dimension: Giving feedback
  - text: Reinforcing feedback
    back: Naming what worked so that it happens again
    help: “Your summary made the decision easy” teaches more than “Great job”.
    dimension: Giving feedback
  - text: Feedforward
    back: Suggestions for next time instead of a verdict on last time
    help: “In the next demo, try showing the result first.”
    dimension: Giving feedback
  - text: 360-degree feedback
    back: Views gathered from a person’s manager, peers and team
    help: The gaps between these views and the person’s own are often the most useful part.
    dimension: Giving feedback
  - text: Open question
    back: An invitation to answer with more than yes or no
    help: “What have you tried so far?”
    dimension: Coaching
  - text: Leading question
    back: A prompt that steers towards the answer you want
    help: “Don’t you think you should ring them?” is advice in disguise.
    dimension: Coaching
  - text: Paraphrasing
    back: Saying someone’s point back in your own words
    help: “So the deadline worries you less than the budget. Have I got that right?”
    dimension: Coaching
  - text: Reframing
    back: Looking at the same facts from a different angle
    help: “What if their questions mean that they are interested?”
    dimension: Coaching
  - text: Contracting
    back: Agreeing the purpose and ground rules at the start
    help: Cover what you will work on, how often you will meet and what stays private.
    dimension: Coaching
  - text: Scaling question
    back: Asking someone to put a number on where they are
    help: Follow it with “What would one point higher look like?”
    dimension: Coaching
  - text: Mentoring
    back: Guiding someone by sharing your own experience
    help: A coach mostly draws out the other person’s answers. A mentor also offers their own.
    dimension: Coaching
  - text: Halo effect
    back: Letting one strength lift your view of everything else
    help: A polished speaker is not always a careful planner. Rate each skill separately.
    dimension: Biases
  - text: Horns effect
    back: Letting one weakness lower your view of everything else
    help: Ask yourself what you would think of the same work from someone else.
    dimension: Biases
  - text: Recency bias
    back: Giving too much weight to the latest events
    help: Keep brief notes all year, so that a review covers more than last month.
    dimension: Biases
  - text: Confirmation bias
    back: Noticing mainly what supports your existing view
    help: Before you decide, look for one example that points the other way.
    dimension: Biases
  - text: Affinity bias
    back: Favouring people who are like you
    help: Check who gets your time, your trust and the interesting work.
    dimension: Biases
  - text: Central tendency bias
    back: Rating almost everyone near the middle of the scale
    help: It feels safe, but it hides both excellent work and the need for help.
    dimension: Biases
