title: There and back
about: One model translates your English. Another, which never sees it, translates that back for you to compare.
hint: Write the English text.
inputs:
  language: {choose: [Arabic, Chinese, Spanish, Ukrainian]}
steps:
  - id: translation
    ask: first
    words: all
    prompt: |
      The question below is a text. Translate it into {{ language }}, and reply with the translation alone.
  - id: back
    label: translated back
    ask: last
    words: all
    question: false
    prompt: |
      Put this into English as literally as you can. Do not mend what is unclear in it.
      {{ translation }}
show: [translation, back]
