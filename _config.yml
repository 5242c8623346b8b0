title: Linear Regression Lab
author: The Linear Regression Lab authors
copyright: "2026"
exclude_patterns: [".*", "**/.*"]

execute:
  # Sphinx rereads only what changed, and linreg_book.site makes the package count as a change.
  execute_notebooks: force
  timeout: 300
  raise_on_error: true
  show_tb: true
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

repository:
  # Left empty, this comes from GitHub Actions or a GitHub remote. With neither, the source
  # and Binder buttons are left out.
  url: ""
  branch: main

html:
  # Where the site is published, for the links in its notebooks and its PDF. Left empty, it is the
  # Pages address under GitHub Actions, and elsewhere those links are plain text.
  baseurl: ""

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org

sphinx:
  extra_extensions: [sphinx_exercise, sphinx.ext.autodoc, sphinx.ext.napoleon, linreg_book.site]
  recursive_update: true
  config:
    include_patterns: ["book/**"]
    language: en
    myst_heading_anchors: 3
    default_role: code
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_param: false
    napoleon_use_rtype: false
    nb_merge_streams: true
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, "application/vnd.jupyter.widget-view+json", null]]
