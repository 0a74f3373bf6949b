"""What is published: frozen documents, the people who answer them, and their results."""
