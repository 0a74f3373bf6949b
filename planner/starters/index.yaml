# Model-written for Formwright. The starters, in gallery order. `areas` gives other words for their areas.
workplace-stress:
  summary: See where the pressure at work is coming from, and what could ease it.
  keywords: [stress, stressed, burnout, workplace, work, pressure, workload, wellbeing, overwhelmed, exhaustion, strain, mental, health, employee, staff, resilience]
  areas:
    Overload: workload demands pressure stress busy
    Lack of control: autonomy freedom influence
    Isolation: support social loneliness belonging colleagues relationships
    Exhaustion: fatigue burnout tiredness recovery
study-habits:
  summary: Help students find out which study habits work and which one to try next.
  keywords: [study, studying, habits, skills, revision, revising, student, students, school, college, homework, learning, focus, procrastination, memory, university]
  areas:
    Planning: organisation organization scheduling
    Focus: concentration attention distraction
    Remembering: memory revision recall
    Getting unstuck: help-seeking perseverance
leading-a-team:
  summary: A self-check for managers on five everyday habits of leading people.
  keywords: [leadership, leader, leading, lead, manager, managers, management, managing, team, delegation, supervisor, coaching, listening, direction, executive, boss]
  areas:
    Direction: vision goals priorities strategy
    Delegation: delegating empowerment
    Listening: communication empathy
    Developing people: coaching mentoring growth
sleep-and-energy:
  summary: Look at nights, days and routines, and find one change for better rest.
  keywords: [sleep, sleeping, energy, tired, tiredness, fatigue, insomnia, rest, bedtime, night, routine, wellbeing, wellness, caffeine, waking, lifestyle]
  areas:
    Rhythm: routine regularity
    Winding down: relaxation bedtime evening
    Restful nights: sleep insomnia rest
    Daytime energy: alertness vitality
small-business-health:
  summary: A scorecard for owners on cash, pricing, customers and resilience.
  keywords: [business, small, owner, scorecard, entrepreneur, founder, startup, cash, cashflow, pricing, profit, finance, sales, growth, consultant, freelancer, leads]
  areas:
    Cash flow: finance money
    Pricing: profit margins
    Customers: sales marketing clients
what-drives-you-at-work:
  summary: "Maker, Ally, Explorer or Driver: find out what makes work worth doing."
  keywords: [motivation, motivators, motivates, drives, drive, career, personality, type, types, archetype, values, style, strengths, purpose, job, profile]
manager-360:
  summary: Show a manager how their team, peers and boss see their everyday habits.
  keywords: ["360", manager, managers, management, leadership, feedback, review, appraisal, upward, multirater, colleagues, performance, supervisor, boss, rating, development]
  areas:
    Clarity: communication direction goals
    Trust: integrity honesty
    Support: coaching care
    Follow-through: accountability reliability execution
teamwork-peer-review:
  summary: Students rate their own and each other’s part in a group project.
  keywords: [teamwork, peer, peers, review, group, project, student, students, teammates, classmates, collaboration, contribution, participation, evaluation, groupwork, coursework]
  areas:
    Doing a share: contribution effort
    Keeping in touch: communication
    Working together: collaboration teamwork cooperation
presentation-feedback:
  summary: Let an audience tell a speaker what came across and what to change.
  keywords: [presentation, presentations, presenting, presenter, speaker, speaking, speech, talk, pitch, audience, delivery, slides, public, oral, feedback, rubric]
  areas:
    Structure: organisation organization
    Explanation: content clarity
    Delivery: voice speaking confidence
cells-and-photosynthesis:
  summary: A timed biology test for ages 13 to 15, with every answer explained.
  keywords: [biology, science, cell, cells, photosynthesis, plant, plants, chlorophyll, organelles, microscope, diffusion, respiration, ks3, gcse, school, test]
fractions-and-percentages:
  summary: A no-calculator maths test with a worked answer for every question.
  keywords: [maths, math, mathematics, fraction, fractions, percent, percentage, percentages, decimals, numeracy, arithmetic, numbers, converting, ks3, school, test]
phishing-awareness:
  summary: Test how staff handle suspicious messages, with a certificate for a pass.
  keywords: [phishing, security, cyber, cybersecurity, scam, scams, fraud, email, password, awareness, compliance, training, staff, certificate, infosec, mfa]
team-pulse:
  summary: A short, regular check on how a team is doing and what is in its way.
  keywords: [pulse, team, employee, employees, staff, engagement, morale, satisfaction, culture, climate, workload, anonymous, hr, monthly, mood, survey]
course-feedback:
  summary: Ask learners what helped, what did not and what to change next time.
  keywords: [course, feedback, evaluation, training, workshop, class, module, lesson, teaching, teacher, trainer, learners, students, seminar, webinar, survey]
why-customers-leave:
  summary: An exit survey that follows up on each customer’s reason for going.
  keywords: [churn, customer, customers, cancel, cancelled, cancellation, leave, leaving, exit, retention, subscription, unsubscribe, client, clients, lost, survey]
spanish-at-the-market:
  summary: The words and phrases a beginner needs to buy food in Spanish.
  keywords: [spanish, español, spain, language, vocabulary, vocab, phrases, words, market, shopping, food, travel, holiday, beginner, flashcards]
world-capitals-that-surprise:
  summary: Learn the capitals that people get wrong, each with a note to make it stick.
  keywords: [capital, capitals, world, geography, country, countries, city, cities, trivia, map, atlas, nations, continents, knowledge, flashcards]
feedback-and-coaching-terms:
  summary: Plain meanings and examples for the language of feedback and coaching.
  keywords: [coaching, coach, feedback, terms, terminology, glossary, definitions, mentoring, mentor, bias, biases, manager, questioning, concepts, flashcards]
