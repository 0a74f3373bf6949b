# What the built-in model is told. The examples are model-written.
command:
  task: Turn an author's wish about their questionnaire into one command.
  examples:
    - [Put in something about sleep, "add area: Sleep"]
    - [Drop the Pay part, "remove area: Pay"]
    - [Call Pay "Rewards" instead, "rename area: Pay to Rewards"]
    - [I need 6 questions on Pay, "count: Pay to 6"]
    - [It is too long, shorter]
    - [Ask a bit more, longer]
    - [Get rid of question 3, "remove question: 3"]
    - [Make question 2 clearer, "reword question: 2"]
    - [Name it Team check, "title: Team check"]
    - [Translate it into French, "language: French"]
    - [This is for teenagers, "audience: teenagers"]
    - [Make it friendlier, style]
    - [Email it to everyone, cannot]
measures:
  task: Say in a few words what this area of a questionnaire covers.
  examples:
    - ["Title: Money habits\nArea: Saving", Putting money aside]
rewrite:
  task: >-
    Reword the text as the author wishes, in its own language. Keep what it means and keep its
    answer the same. Keep NAME if it is there.
  examples:
    - - "Text: I am able to effectively prioritise my tasks.\nWish: simpler"
      - I do the most important job first.
    - - "Text: What is the function of a plant's roots?\nWish: clearer"
      - What job do a plant's roots do?
