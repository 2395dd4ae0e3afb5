title: Translate with care
about: Each model translates alone. You get the better translation, with the places where they differ.
hint: Paste the text to translate.
inputs:
  language: {ask: Into which language?}
steps:
  - id: translations
    label: translation
    ask: each
    words: all
    prompt: |
      Reply only with the translation of the question below into this language: {{ language }}
  - id: review
    ask: last
    anchor: translations
    words: 120
    prompt: |
      Compare these translations with the original. Look for places where they differ in meaning or in politeness,
      and ignore differences of style. In your summary, say whether the better one is safe to send.
      {{ translations }}
