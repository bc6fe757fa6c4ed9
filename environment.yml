name: linreg-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - anywidget>=0.9.18,<0.12
  - beautifulsoup4>=4.13,<5
  - contourpy>=1.3,<2
  - formulaic>=1.1,<2
  - ipykernel>=6.29.5,<8
  - ipywidgets>=8.1.5,<9
  - jupyterlab>=4.4,<5
  - lazy-loader>=0.4,<1
  - matplotlib-base>=3.10,<4
  - numpy>=2.1,<3
  - pandas>=2.2.3,<4
  - plotly>=6.1.1,<8
  - python-calamine>=0.4,<1
  - scipy>=1.14.1,<2
  - hypothesis>=6.130,<7
  - nbval>=0.11,<0.12
  - openpyxl>=3.1.5,<4
  - psutil>=6,<8
  - pytest>=8.3,<10
  - pip
  - pip:
      - clevercsv>=0.8.3,<0.9
      - playwright>=1.55,<2
      - -e .
