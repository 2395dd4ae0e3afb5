providers: [claude]
#> shortcutgen.yaml:1:12: a council has 2 to 6 providers, and this names 1. With one account, you can add a free account with another company, as in --providers chatgpt,claude; or `apple`, on an iPhone with Apple Intelligence; or a provider with an `api`, such as a model on your own computer
#>     providers: [claude]
#>                ^
