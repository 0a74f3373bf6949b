# Model-written for Formwright. Not a validated instrument.
planType: exam
description: Cells and photosynthesis
audience: Science students aged 13 to 15
intro: >-
  This test covers the parts of a cell, how cells are studied and suited to their jobs, and how
  plants make their food. It is timed, so if a question holds you up, move on and come back to it.
  Have some paper ready for working out.
closing: >-
  Read the explanation for anything you missed or guessed. In a few days, see whether you can
  explain it without looking.
paging: all
contact: {name: required}
exam: {minutes: 20, certificate: false}
look: {theme: Earthy, layout: flat}
dimensions:
  - name: Parts of a cell
    measures: What each part does, and how plant, animal and bacterial cells differ
    format: percent
    bands:
      - name: Revisit
        text: The names and jobs of the parts are still getting mixed up.
        advice: Draw a plant cell and an animal cell from your book. Label each part with its job, then try again from memory.
      - name: Nearly there
        text: You know the main parts, with a few gaps.
        advice: Make a table of which parts are found in plant, animal and bacterial cells.
      - name: Secure
        text: You know the parts of a cell and what they are for.
        advice: Explain why a muscle cell needs more mitochondria than a skin cell.
  - name: Cells at work
    measures: Specialised cells, diffusion and using a microscope
    format: percent
    bands:
      - name: Revisit
        text: Putting what you know about cells to use needs more practice.
        advice: Sketch three specialised cells and note how each shape helps. Then go over diffusion and magnification.
      - name: Nearly there
        text: You can apply some of these ideas, but not yet all of them.
        advice: Redo the questions you missed, writing out each step or reason.
      - name: Secure
        text: You can link a cell’s features to its job and use what you know.
        advice: Practise magnification questions that switch between millimetres and micrometres.
  - name: Photosynthesis
    measures: What plants need to make glucose, and what changes the rate
    format: percent
    bands:
      - name: Revisit
        text: What goes into photosynthesis and what comes out is not clear yet.
        advice: Learn the word equation, then draw a leaf with arrows for everything that enters and leaves.
      - name: Nearly there
        text: You have the main idea, and some details need another look.
        advice: Write down what a plant does in daylight and in the dark, then list what can limit photosynthesis.
      - name: Secure
        text: You understand how plants make their food.
        advice: Plan a fair test of how temperature affects photosynthesis in pondweed.
total:
  name: Overall
  format: percent
  bands:
    - name: Revisit
      text: Much of this is still new. Taking one topic at a time will make it easier.
      advice: Start with the parts of a cell, and ask your teacher about any explanation that does not make sense.
    - name: Nearly there
      text: You have a base to build on, and your topic scores show where the gaps are.
      advice: Spend your next revision session on your lowest topic.
    - name: Secure
      text: You have a good grasp of cells and photosynthesis.
      advice: Check any marks you dropped, then test yourself again in two weeks.
questions:
  - type: choice
    dimension: Parts of a cell
    text: Which part of a cell controls what enters and leaves it?
    options:
      - Cytoplasm
      - Permanent vacuole
      - {text: Cell membrane, correct: true}
      - Cell wall
    explanation: The cell membrane lets some substances through and holds others back. A cell wall gives support, but water and dissolved substances pass freely through it.
  - type: matching
    dimension: Parts of a cell
    text: Match each part of a cell to its job.
    options: [Making proteins, Storing cell sap, Holding the genetic material, Absorbing light, Aerobic respiration]
    rows:
      - {text: Nucleus, match: Holding the genetic material}
      - {text: Mitochondria, match: Aerobic respiration}
      - {text: Ribosomes, match: Making proteins}
      - {text: Permanent vacuole, match: Storing cell sap}
    explanation: The nucleus holds DNA, mitochondria release energy by aerobic respiration, ribosomes build proteins and the vacuole stores cell sap. Absorbing light is the job of chloroplasts.
  - type: checkboxes
    dimension: Parts of a cell
    text: Which of these are found in a leaf’s palisade cell but not in a human cheek cell?
    help: Tick all that apply.
    options:
      - {text: Cell wall, correct: true}
      - Mitochondria
      - Nucleus
      - {text: Chloroplasts, correct: true}
      - Cell membrane
    explanation: Only the plant cell has a cell wall and chloroplasts. Both cells have a nucleus, a cell membrane and mitochondria.
  - type: truefalse
    dimension: Parts of a cell
    text: A bacterial cell has DNA but no nucleus.
    answer: true
    explanation: A bacterium’s DNA lies in its cytoplasm, usually as one large loop. It may also have small extra rings called plasmids.
  - type: number
    dimension: Cells at work
    text: A microscope has a ×10 eyepiece lens and a ×40 objective lens. What is the total magnification?
    help: Type the number only.
    answer: 400
    explanation: Multiply the two lenses together. 10 × 40 = 400, so the image is 400 times as wide as the object.
  - type: choice
    dimension: Cells at work
    text: How does the long, thin shape of a root hair cell help a plant?
    options:
      - {text: It gives more surface for taking in water, correct: true}
      - It lets the cell collect more light for photosynthesis
      - It stops minerals from entering the root
      - It carries sugar up to the leaves
    explanation: The hair gives the cell a large surface area, so it absorbs water and minerals faster. Root hair cells are underground and have no chloroplasts.
  - type: text
    dimension: Cells at work
    text: Oxygen moves into a cell from a higher concentration outside to a lower concentration inside. What is this process called?
    help: Answer in one word.
    accepted: [diffusion, simple diffusion]
    explanation: Diffusion is the overall movement of particles from a higher to a lower concentration. The cell does not have to supply energy for it.
  - type: number
    dimension: Cells at work
    text: A cell is 0.05 mm wide. In a photograph it is 30 mm wide. What is the magnification?
    help: Type the number only.
    answer: 600
    explanation: Magnification is image size divided by real size. 30 ÷ 0.05 = 600.
  - type: checkboxes
    dimension: Photosynthesis
    text: Which substances are the reactants (raw materials) in photosynthesis?
    help: Tick all that apply.
    options:
      - Oxygen
      - {text: Water, correct: true}
      - {text: Carbon dioxide, correct: true}
      - Glucose
      - Nitrogen
    explanation: Using energy from light, a plant turns **carbon dioxide and water** into glucose and oxygen.
  - type: text
    dimension: Photosynthesis
    text: What is the name of the green pigment that absorbs light for photosynthesis?
    help: Answer in one word.
    accepted: [chlorophyll]
    explanation: Chlorophyll is the pigment. It is found inside chloroplasts, which are the parts of the cell where photosynthesis happens.
  - type: truefalse
    dimension: Photosynthesis
    text: Plants respire only when it is dark.
    answer: false
    explanation: Plants respire day and night. In bright light, photosynthesis is faster than respiration, so overall they give out oxygen.
  - type: choice
    dimension: Photosynthesis
    text: A student moves a lamp closer to some pondweed, keeping the temperature the same. The pondweed bubbles faster at first, but then extra light makes no difference. What is the most likely reason?
    options:
      - The pondweed has used up all of its chlorophyll
      - There is too little oxygen in the water
      - The pondweed has stopped respiring
      - {text: Carbon dioxide is now limiting the rate, correct: true}
    explanation: Once there is plenty of light, something else becomes the limiting factor, such as carbon dioxide. Chlorophyll is not used up, and oxygen is a product of photosynthesis.
