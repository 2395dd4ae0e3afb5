providers:
  - claude
  - name: First
#> shortcutgen.yaml:3:11: a provider's name needs a letter or digit, cannot hold ',', and cannot be one of each, first, last, spare, me
#>       - name: First
#>               ^
