# Model-written for Formwright. Not a validated instrument.
planType: learn
description: World capitals that surprise
audience: Quiz lovers, travellers and geography students from about age 11
intro: >-
  The city that everyone has heard of is often not the capital. Each card names a country, so say
  its capital before you turn it over. The notes give you a story to hang each answer on.
closing: >-
  Find the ones you missed on a map, since a place is easier to remember once you have seen where
  it is. Then try a few on a friend.
look: {theme: Retro, layout: cube}
dimensions:
  - {name: The Americas, measures: "Capitals of North, Central and South America"}
  - {name: Africa and Europe, measures: Capitals with more famous neighbours}
  - {name: Asia and Oceania, measures: Capitals from Anatolia to the Pacific}
questions:
  - text: Canada
    back: Ottawa
    help: Not Toronto. It stands in Ontario, just across the river from Quebec.
    dimension: The Americas
  - text: Brazil
    back: Brasília
    help: It was built inland as a new capital, and took over from Rio de Janeiro in 1960.
    dimension: The Americas
  - text: Belize
    back: Belmopan
    help: The government moved inland after a hurricane devastated Belize City in 1961.
    dimension: The Americas
  - text: United States
    back: Washington, DC
    help: Not New York, although the first president was sworn in there.
    dimension: The Americas
  - text: Ecuador
    back: Quito
    help: It lies high in the Andes, while the great port of Guayaquil is down by the coast.
    dimension: The Americas
  - text: Trinidad and Tobago
    back: Port of Spain
    help: The name recalls Spanish rule, but the country’s official language is English.
    dimension: The Americas
  - text: Nigeria
    back: Abuja
    help: It replaced Lagos in 1991, and was chosen partly for its central position.
    dimension: Africa and Europe
  - text: Morocco
    back: Rabat
    help: Not Casablanca or Marrakesh. It lies up the Atlantic coast from Casablanca.
    dimension: Africa and Europe
  - text: Tanzania
    back: Dodoma
    help: Not Dar es Salaam, the former capital on the coast.
    dimension: Africa and Europe
  - text: Côte d’Ivoire
    back: Yamoussoukro
    help: It was named the capital in 1983, though Abidjan is far larger.
    dimension: Africa and Europe
  - text: The Gambia
    back: Banjul
    help: It sits on an island at the river’s mouth, with little room to grow.
    dimension: Africa and Europe
  - text: Malta
    back: Valletta
    help: This small, walled city was founded by the Knights of St John in 1566.
    dimension: Africa and Europe
  - text: Liechtenstein
    back: Vaduz
    help: The prince’s castle is here, but neighbouring Schaan has more people.
    dimension: Africa and Europe
  - text: Australia
    back: Canberra
    help: Sydney and Melbourne both wanted the honour, so a new city was built between them.
    dimension: Asia and Oceania
  - text: New Zealand
    back: Wellington
    help: It took over from Auckland in 1865, being nearer the middle of the country.
    dimension: Asia and Oceania
  - text: Türkiye (Turkey)
    back: Ankara
    help: Not Istanbul. Ankara became the capital in 1923, the year the republic was founded.
    dimension: Asia and Oceania
  - text: Vietnam
    back: Hanoi
    help: It is in the north. The larger Ho Chi Minh City is in the south.
    dimension: Asia and Oceania
  - text: Pakistan
    back: Islamabad
    help: It was built in the 1960s. The country’s first capital was Karachi.
    dimension: Asia and Oceania
  - text: United Arab Emirates
    back: Abu Dhabi
    help: Not Dubai. Both cities share their names with their emirates.
    dimension: Asia and Oceania
  - text: India
    back: New Delhi
    help: Not Mumbai. It is one part of the much larger city of Delhi.
    dimension: Asia and Oceania
