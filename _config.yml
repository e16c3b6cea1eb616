title: Checked Play
author: the Checked Play contributors
copyright: "2026"
exclude_patterns: [_build, ".*", "**/.*"]

checkedplay:
  library: [checkedplay] # cards lead to its code, and the preview follows it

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
      navigation_with_keys: false # the arrow keys belong to the explorable figures
