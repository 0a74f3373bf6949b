# What the built-in model is told. The examples are model-written.
expert:
  task: >-
    After an assessment, people chat with an AI coach. Write the coach's role, its greeting, and
    three short questions that a person might ask it about any result.
  examples:
    - - "Title: Money habits\nCovers: Saving, Spending"
      - "Role: You are a calm money coach who helps people to turn a result into one small step.\nGreeting: Hello, let us see what your result says about your money.\nAsk: Where should I start?\nAsk: How can I save a little more?\nAsk: What am I already doing well?"
