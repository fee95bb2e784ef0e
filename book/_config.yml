title: authbook
author: The authbook authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_generated]

execute:
  execute_notebooks: "off"  # papermill has run them

bibtex_bibfiles: [references.bib]

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  config:
    # Jupyter Book's own list, less what we do not use: its live-code extension raises errors in the browser.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinxcontrib.bibtex
      - sphinx.ext.autodoc
      - authbook.publish.equations
    html_math_renderer: mathml
    default_role: code
    autodoc_member_order: bysource
    autodoc_typehints: none
    html_context: {default_mode: auto}
    bibtex_reference_style: author_year
    myst_heading_anchors: 3
    html_copy_source: false
    html_show_sourcelink: false
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    html_theme_options:
      home_page_in_toc: true
      navbar_persistent: []
      secondary_sidebar_items: [page-toc]
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      use_download_button: false
      use_fullscreen_button: false
