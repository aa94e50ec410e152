"""The router function: understands a question, gathers evidence and answers."""
