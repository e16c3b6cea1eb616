title: My checked book
author: its authors
copyright: ""
exclude_patterns: [_build, ".*", "**/.*"]

execute:
  timeout: 900 # seconds for each notebook

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  use_multitoc_numbering: false

sphinx:
  config:
    language: en
    myst_heading_anchors: 3
    html_copy_source: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      navigation_with_keys: false
