# Model-written for Formwright. Not a validated instrument.
planType: exam
description: Phishing awareness
audience: Staff in any role who use email, messages or a phone at work
intro: >-
  Phishing messages are written to catch capable people on a busy day. These questions put you in
  everyday situations and ask what you would do. Reach the pass mark to earn a certificate.
closing: >-
  Find out today how to report a suspicious message where you work. If you ever click first and
  wonder afterwards, report it straight away. Speaking up quickly is the most useful thing you can do.
paging: question
contact: {name: required}
exam: {passMark: 75, certificate: true, attempts: 2}
look: {theme: Clean, layout: stack}
dimensions:
  - name: Spotting the signs
    measures: Recognising a message that deserves a second look
    format: percent
    bands:
      - name: Revisit
        text: A convincing message could slip past you at the moment.
        advice: Look at what a message asks for. Slow down whenever it involves money, signing in, secrecy or a rush.
      - name: Nearly there
        text: You catch some of the signs and miss others.
        advice: Practise checking the sender’s full address, and remember that a polished message can still be fake.
      - name: Alert
        text: You know the common signs of phishing.
        advice: Take the same care on your phone, where addresses are harder to see.
  - name: Checking safely
    measures: Confirming a request without relying on the message itself
    format: percent
    bands:
      - name: Revisit
        text: Some of the checks you chose could lead straight back to the fraudster.
        advice: Check through a route you already trust, such as a saved number or your own bookmark.
      - name: Nearly there
        text: You check some requests safely, but would take others on trust.
        advice: Bookmark the sites you sign in to, and never share a sign-in code with a caller.
      - name: Alert
        text: You know how to confirm a request independently.
        advice: Make sure your team has an agreed way to check changes to payment details.
  - name: Responding
    measures: What to do when something looks wrong or has gone wrong
    format: percent
    bands:
      - name: Revisit
        text: The next step after a suspicious message or a mistake is not clear yet.
        advice: Save the contact details of whoever looks after your IT. Tell them at once, even if you are unsure.
      - name: Nearly there
        text: You would take some of the right steps, but could leave a gap.
        advice: Learn the routine. Stop, report it, and change any password that you gave away.
      - name: Alert
        text: You know how to act quickly and limit the harm.
        advice: Show a new colleague how to report a message, and thank anyone who owns up to a click.
total:
  name: Overall
  format: percent
  bands:
    - name: Revisit
      text: Several of these tricks could catch you out, and a quiz is the best place to find that out.
      advice: Read each explanation, and ask whoever looks after your IT about any that are unclear.
    - name: Nearly there
      from: 50
      text: You have good instincts, with some gaps that a fraudster could use.
      advice: Go over the explanations in your lowest topic before you try again.
    - name: Alert
      from: 75
      text: You made the safe choice in most of these situations.
      advice: Read the explanation for anything you missed, and keep pausing over unexpected requests.
questions:
  - type: checkboxes
    dimension: Spotting the signs
    text: An email seems to come from a senior manager. Which of these details are warning signs?
    help: Tick all that apply.
    options:
      - {text: It asks you to buy gift cards, correct: true}
      - It arrived during office hours
      - {text: It tells you not to mention it to anyone, correct: true}
      - It ends with the manager’s usual job title
      - {text: It comes from a personal address, correct: true}
    explanation: Gift cards, secrecy and an unfamiliar address all point to impersonation. The time of day and a correct job title tell you nothing either way.
  - type: truefalse
    dimension: Spotting the signs
    text: A message with perfect spelling, the right logo and your full name can be trusted as genuine.
    answer: false
    explanation: Logos are easy to copy, names are easy to find and anyone can produce polished writing. Judge a message by what it asks you to do.
  - type: matching
    dimension: Spotting the signs
    text: Match each message to the trick it relies on most.
    options: [Curiosity, Sympathy, Authority, Hope of a reward, Fear of losing something]
    rows:
      - {text: “Your files will be deleted unless you sign in.”, match: Fear of losing something}
      - {text: “This is the chief executive. Do as I ask.”, match: Authority}
      - {text: “Claim your free shopping voucher.”, match: Hope of a reward}
      - {text: “Guess who is in this photo!”, match: Curiosity}
    explanation: The threat to your files uses fear, the job title uses authority, the voucher offers a reward and the photo stirs curiosity. Each is meant to make you act before you think.
  - type: truefalse
    dimension: Spotting the signs
    text: A phishing email can come from a colleague’s real email address.
    answer: true
    explanation: Someone who has broken into an account can send from it, and even reply within a real conversation. Check an unusual request by another route, whoever sent it.
  - type: choice
    dimension: Checking safely
    text: A regular supplier emails new bank details for an invoice that is due today. What should you do before paying?
    options:
      - Reply to the email and ask them to confirm the change
      - Ring the number in the email’s signature
      - {text: Ring the number you already have on file, correct: true}
      - Check that the invoice number is correct
    explanation: Use contact details you held before the message arrived. A fraudster may control the mailbox, have changed the signature and have seen the real invoice.
  - type: choice
    dimension: Checking safely
    text: An email says your work account is about to be locked, and gives a button to sign in. What is the safest way to check?
    options:
      - {text: Open the site from your own bookmark, correct: true}
      - Press the button and look for a padlock in the browser
      - Press the button on your personal phone instead
      - Reply and ask whether it is real
    explanation: Your own bookmark takes you to the real site. A padlock means only that the connection is encrypted, and fake sites have them too.
  - type: number
    dimension: Checking safely
    text: A caller says they are from IT and asks for the six-digit sign-in code that has just reached your phone. How many of its digits is it safe to read out?
    help: Type a number.
    answer: 0
    explanation: None. The code is there to prove that you are the one signing in, and the caller may already have your password. Hang up and ring IT on a number you know.
  - type: choice
    dimension: Checking safely
    text: An invoice you were not expecting opens with a notice telling you to “enable macros” to read it. What should you do?
    options:
      - Enable them, as long as no virus warning has appeared
      - Ask a colleague to try opening it
      - Open it on your home computer
      - {text: Close it and report the email, correct: true}
    explanation: Macros are small programs, and enabling them can install harmful software. Antivirus tools miss some threats, and trying another computer only moves the risk.
  - type: checkboxes
    dimension: Responding
    text: You realise that you have typed your work password into a fake page. What should you do?
    help: Tick all that apply.
    options:
      - Wait to see whether anything odd happens
      - {text: Tell your IT or security contact at once, correct: true}
      - {text: Change the password on the real site, correct: true}
      - Delete the email so that no trace is left
      - {text: Change it anywhere else you use it, correct: true}
    explanation: Report it and change the password straight away, everywhere you use it. IT can sign out any intruder, and the email will help them to protect other people.
  - type: choice
    dimension: Responding
    text: Your phone keeps asking you to approve a sign-in that you did not start. What should you do?
    options:
      - Approve one so that they stop
      - {text: Deny them and tell IT, correct: true}
      - Silence the phone until tomorrow
      - Remove the sign-in app from the phone
    explanation: Someone may have your password and be hoping that you give in. Deny the requests, report them and change the password.
  - type: truefalse
    dimension: Responding
    text: A suspicious email is worth reporting even if you did not click anything in it.
    answer: true
    explanation: Colleagues may have received the same message. Your report gives IT the chance to remove it before someone acts on it.
  - type: text
    dimension: Responding
    text: To protect your account, IT turns on MFA, so that a password alone is no longer enough. MFA stands for “multi-factor” what?
    help: Answer in one word.
    accepted: [authentication, multi-factor authentication]
    explanation: Multi-factor authentication asks for a second kind of proof, such as a security key or a code from an app. It makes a stolen password much less useful, provided that you keep the codes to yourself.
