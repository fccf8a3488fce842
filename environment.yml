name: metrics-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - ipywidgets>=8.1.5,<9
  - jinja2>=3.1.4,<4
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10,<4
  - nbformat>=5.10,<6
  - nbval>=0.11,<0.12
  - numpy>=2.2,<3
  - openpyxl>=3.1.5,<4
  - pandas>=3.0,<4
  - scikit-learn>=1.9,<2
  - scipy>=1.15,<2
  - tqdm>=4.67,<5
  - pip
  - pip:
      - -e .
