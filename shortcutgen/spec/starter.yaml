# yaml-language-server: $schema=.schemas/project.json
# Every key is optional, and a flag of `shortcutgen build` overrides it.

# The menu shortcut's name on the phone.
{name}

# The menu, in order: built-in names and files of this project.
modes:
{modes}

# Two to six of: {providers}.
providers:
  - chatgpt
  - claude
  # A provider of your own, or changes to a shipped one:
  # - name: Gemini
  #   ios:
  #     shortcut: Ask Gemini

# The language of menus, results and pages: a folder in templates/, or one of
# {languages}.
# A list, such as es,ar,uk, gives one page and one poster in all of them.
lang: {lang}

# Who signs the iPhone files: auto, none, mac, shortcuty, or a signing server's address.
# signer: auto

# Where you will publish dist/, if not with `shortcutgen serve`.
# base_url: https://example.org/council/

# Your council's error correlation, as `shortcutgen rho` measures it, and the providers that it was measured for.
# Results call the figure measured only if those are named.
# rho: 0.5
# rho_models: [chatgpt, claude]

# Keep each result on the phone. Without it, an iPhone cannot resume a run.
# history: true

# How the result is shown: html, or text if html does not open on your phone.
# result: html

# Put the installed web app in Android's share sheet.
# Once the browser has lost the app's data, it posts a shared text to your host.
# web_share: false

# Fail the build, rather than publish a page with no iPhone files.
# require_signed: false
