# Model-written for Formwright. Not a validated instrument.
planType: learn
description: Spanish at the market
audience: English-speaking beginners getting ready to shop for food in Spanish
intro: >-
  A market is a friendly place to try out your Spanish, because the same few phrases come up at
  every stall. Say each card aloud and think what it means before you turn it over. The words are
  those used in Spain, with notes on some that differ in Latin America.
closing: >-
  ¡Muy bien! Write your next shopping list in Spanish, and practise asking for each thing on it.
look: {theme: Warm, layout: stack}
dimensions:
  - {name: Food, measures: What is on the stalls}
  - {name: Asking for things, measures: Getting what you want in the right amount}
  - {name: Paying, measures: "Prices, change and finishing up"}
questions:
  - text: las manzanas
    back: apples
    help: In most of Spain the z sounds like the th in “thin”. In Latin America it sounds like s.
    dimension: Food
  - text: las naranjas
    back: oranges
    help: The j is a breathy sound, like the ch in “loch”.
    dimension: Food
  - text: las fresas
    back: strawberries
    help: In Argentina and Chile, ask for frutillas.
    dimension: Food
  - text: las patatas
    back: potatoes
    help: They are papas in Latin America and the Canary Islands.
    dimension: Food
  - text: las cebollas
    back: onions
    help: Most speakers say ll much like the y in “yes”.
    dimension: Food
  - text: el queso
    back: cheese
    help: The u is silent, so it starts with a k sound.
    dimension: Food
  - text: el pescado
    back: fish (to eat)
    help: A fish that is still swimming is un pez.
    dimension: Food
  - text: ¿Quién es el último?
    back: Who is last in the queue?
    help: Ask this when you join a crowd at a stall. Your turn comes after whoever answers.
    dimension: Asking for things
  - text: ¿Qué le pongo?
    back: What can I get you?
    help: The stallholder says this. Word for word, it is “What do I put for you?”
    dimension: Asking for things
  - text: ¿Tiene tomates?
    back: Do you have any tomatoes?
    help: Tiene is the polite form. Swap in any food you like.
    dimension: Asking for things
  - text: Quería medio kilo, por favor.
    back: I’d like half a kilo, please.
    help: There is no un before medio kilo. Quisiera works here too.
    dimension: Asking for things
  - text: Una docena de huevos
    back: A dozen eggs
    help: The h is silent. Half a dozen is media docena.
    dimension: Asking for things
  - text: ¿Puedo probarlo?
    back: Can I taste it?
    help: Use probarla for a feminine word, such as la sandía (watermelon).
    dimension: Asking for things
  - text: Un poco más
    back: A little more
    help: For a little less, say un poco menos.
    dimension: Asking for things
  - text: ¿Algo más?
    back: Anything else?
    help: You will hear this after each thing you ask for.
    dimension: Paying
  - text: Nada más, gracias.
    back: That’s all, thank you.
    help: Word for word, “Nothing more, thanks.”
    dimension: Paying
  - text: ¿Cuánto es?
    back: How much does it come to?
    help: This asks for the total. For the price of one thing, ask ¿Cuánto cuesta?
    dimension: Paying
  - text: ¿Puedo pagar con tarjeta?
    back: Can I pay by card?
    help: Puedo means “I can”, and works before many other verbs.
    dimension: Paying
  - text: Solo en efectivo
    back: Cash only
    help: Efectivo looks like “effective”, but here it means notes and coins.
    dimension: Paying
  - text: Aquí tiene el cambio.
    back: Here is your change.
    help: In Spain you will also hear la vuelta, and in much of Latin America el vuelto.
    dimension: Paying
