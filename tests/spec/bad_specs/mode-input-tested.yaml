title: Letter
inputs:
  tone: {ask: Which tone}
steps:
  - id: draft
    ask: first
    prompt: "{% if tone == 'firm' %}Be firm.{% endif %}"
  - id: review
    ask: last
    prompt: Check {{ draft }}
#> mode.yaml:7:20: 'tone' is filled in on the phone, so no filter, test or `if` can use it; write {{ tone }}
#>         prompt: "{% if tone == 'firm' %}Be firm.{% endif %}"
#>                        ^
