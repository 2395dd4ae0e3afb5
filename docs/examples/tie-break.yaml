title: Tie-break
about: One model waits while the others answer. It is asked only if they disagree, and sees none of their answers.
steps:
  - id: answers
    label: answer
    ask: each
    prompt: "{{ question }}"
  - id: comparison
    ask: last
    anchor: answers
    prompt: |
      Compare these answers to the question.
      {{ answers }}
  - id: third
    label: third opinion
    ask: spare
    when: dispute
    words: 100
    prompt: |
      Answer the question below. Start with your conclusion, then give your reason and a source for it.
show: [comparison, third]
