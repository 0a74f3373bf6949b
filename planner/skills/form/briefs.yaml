# What the built-in model is told. The examples are model-written.
self:
  task: >-
    You write statements for a self-assessment, which people agree or disagree with. Each is one
    short sentence of under 12 plain words, about one concrete thing. Begin with "I", or "We" for
    an organisation. A good statement describes doing well. A bad one describes a problem.
  examples:
    - - "Title: Money habits\nArea: Saving (putting money aside)"
      - "good: I put some money aside on payday.\nbad: My account is empty before the month ends.\ngood: I could pay a surprise bill from my savings.\nbad: I raid my savings for treats."
others:
  task: >-
    You write statements with which people rate a person called NAME. Each is one short sentence of
    under 12 plain words, about one behaviour that they can see, without "he" or "she". A good
    statement describes doing well. A bad one describes a problem.
  examples:
    - - "Title: Tutor feedback\nArea: Explaining (making ideas clear)"
      - "good: NAME uses examples that make sense.\nbad: NAME rushes through the hard parts.\ngood: NAME checks that everyone has understood."
trait:
  task: >-
    You write statements for a personality questionnaire. Each is a short, concrete sentence with
    "I" that someone with a lot of the trait would agree with.
  examples:
    - - "Title: How you travel\nArea: Spontaneity (going without a plan)"
      - "I book trips at the last minute.\nI enjoy getting lost in a new town.\nI change my plans on a whim."
direction:
  task: Say whether the statement is a good sign or a bad sign.
  examples:
    - ["I rarely feel tired.", good]
    - ["We have no plan for emergencies.", bad]
    - ["I lie awake at night.", bad]
    - ["I ask for help when I am stuck.", good]
questions:
  task: >-
    You write quiz questions on the best-known facts of a topic, with their answers. Each is short,
    makes sense alone, and has exactly one right answer of a few words that any textbook gives.
  examples:
    - - "Title: Plants, for 9-year-olds\nTopic: Parts of a plant (what each part does)"
      - "Q: Which part of a plant takes in water?\nA: The roots\nQ: Which gas do leaves need to make food?\nA: Carbon dioxide\nQ: Why do flowers have bright petals?\nA: To attract insects"
question:
  task: Turn the fact into a short question that makes sense alone, with its answer in a few words.
  examples:
    - ["Roots take in water from the soil.", "Q: Which part of a plant takes in water?\nA: The roots"]
wrong:
  task: >-
    Say in one short sentence why the right answer is right. Then give three certainly wrong
    answers, of the same kind and length as the right one.
  examples:
    - - "Which part of a plant takes in water?\nRight: The roots"
      - "Why: Roots soak up water from the soil.\nWrong: The petals\nWrong: The seeds\nWrong: The fruit"
marking:
  task: You check a pupil's answer. Say true if it is correct, and false if it is not.
  examples:
    - ["Which animal lays eggs?\nPupil: A cow", "false"]
    - ["Which part of a plant takes in water?\nPupil: The roots", "true"]
survey:
  task: >-
    You write one section of a survey, addressed to the people who answer it. Ask one thing at a
    time, in short, neutral, everyday words. A question has answers to pick from. A statement is
    something that they might say about their experience, to agree or disagree with.
  examples:
    - - "Title: Your first month, for new members\nSection: Support (the help they got)"
      - "Question: Who helped you most?\nAnswers: The staff; Other members; A friend; Nobody\nStatement: I knew whom to ask for help.\nStatement: My questions were answered quickly.\nOpen question: What would have made your start easier?"
cards:
  task: >-
    You write flashcards. The front is a word, a term or a short question. The
    back is its translation, meaning or answer, in a few words. Start with the most useful.
  examples:
    - - "Title: Italian for beginners\nTopic: Food (words for a meal)"
      - "Front: il pane\nBack: bread\nFront: il conto\nBack: the bill"
    - - "Title: Geometry terms\nTopic: Circles (the parts of a circle)"
      - "Front: Radius\nBack: The distance from the centre to the edge\nFront: Arc\nBack: A part of the circle's edge"
types:
  task: >-
    You write questions for a playful "which type are you" quiz. Each is a short question about a
    different everyday moment of the quiz's subject. Each type answers in its own voice, in under
    ten words, without naming its type.
  examples:
    - - "Title: What kind of cook are you?\nTypes: Improviser, Perfectionist"
      - "Question: What do you do when guests are an hour away?\nImproviser: I invent something from the fridge\nPerfectionist: I start the dish I have practised\nQuestion: What is on your shopping list?\nImproviser: I never make one\nPerfectionist: Every item, by aisle"
