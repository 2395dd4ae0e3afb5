title: Tie-break
about: Two models answer and are compared. Only if they disagree is a third asked, and it sees neither answer.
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
