title: Ask me first
about: One model asks you what it most needs to know. Then each answers separately, and the answers are compared.
inputs:
  level: {ask: "How should it be put?", choose: [simply, in detail]}
steps:
  - id: doubt
    label: question for you
    ask: first
    words: 40
    prompt: |
      Do not answer the question below yet. Ask the one thing that you most need to know in order to answer it well.
  - id: details
    ask: me
    prompt: "{{ doubt }}"
  - id: answers
    label: answer
    ask: each
    prompt: |
      Answer the question, using the details if there are any.
      {% if level == "simply" %}
      Use short sentences and everyday words.
      {% else %}
      Give figures, exceptions and sources.
      {% endif %}
      {{ details }}
  - id: comparison
    ask: last
    anchor: answers
    prompt: |
      Compare these answers to the question.
      {{ details }}
      {{ answers }}
