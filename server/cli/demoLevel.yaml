# What riders walk on in the demo building. Copy it, and give yours to `hoistway serve --level`.
# A block's position is the middle of its underside, in metres.
ground: 0
blocks:
  # Columns, and the wall between the shafts
  - { position: [-3.3, -10.8, -4], size: [0.4, 0.4, 25.25] }
  - { position: [5.5, -10.8, -4], size: [0.4, 0.4, 25.25] }
  - { position: [14.3, -10.8, -4], size: [0.4, 0.4, 25.25] }
  - { position: [-2.4, -1.1, 3.75], size: [2.2, 0.2, 18.85] }
  - { position: [2.5, -1.1, 3.75], size: [2.4, 0.2, 18.85] }
  - { position: [7.85, -1.1, 3.75], size: [3.1, 0.2, 18.85] }
  - { position: [13.55, -1.7, 3.75], size: [1.9, 0.2, 18.85] }
  # Basement: the floor, its strip up to the doors of A and B, three walls and a fourth between the shafts
  - { position: [5.5, -6.4, -4.25], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, -4.25], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, -4.25], size: [18.4, 0.2, 4] }
  - { position: [-3.6, -6, -4.25], size: [0.2, 10, 4] }
  - { position: [14.6, -6.3, -4.25], size: [0.2, 9.4, 4] }
  - { position: [-2.4, -1.1, -4], size: [2.2, 0.2, 3.75] }
  - { position: [2.5, -1.1, -4], size: [2.4, 0.2, 3.75] }
  - { position: [7.85, -1.1, -4], size: [3.1, 0.2, 3.75] }
  - { position: [13.55, -1.7, -4], size: [1.9, 0.2, 3.75] }
  # Gallery, with parapets for walls
  - { position: [5.5, -6.4, 3.75], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 3.75], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 3.75], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 3.75], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 3.75], size: [0.2, 9.4, 1.35] }
  - { position: [0, -8, 4], size: [0.8, 0.8, 1] }
  - { position: [5, -8, 4], size: [0.8, 0.8, 1] }
  - { position: [10, -8, 4], size: [0.8, 0.8, 1] }
  # Workshop
  - { position: [5.5, -6.4, 7.25], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 7.25], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 7.25], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 7.25], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 7.25], size: [0.2, 9.4, 1.35] }
  - { position: [4, -9, 7.5], size: [4, 2, 0.5], slope: 0.25 }
  - { position: [7.5, -9, 7.5], size: [3, 2, 1] }
  # Offices
  - { position: [5.5, -6.4, 10.75], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 10.75], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 10.75], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 10.75], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 10.75], size: [0.2, 9.4, 1.35] }
  - { position: [0, -8, 11], size: [2, 1, 0.75] }
  - { position: [5, -8, 11], size: [2, 1, 0.75] }
  - { position: [10, -8, 11], size: [2, 1, 0.75] }
  # Library
  - { position: [5.5, -6.4, 14.25], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 14.25], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 14.25], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 14.25], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 14.25], size: [0.2, 9.4, 1.35] }
  - { position: [0, -8.5, 14.5], size: [0.5, 3, 2.2] }
  - { position: [3, -8.5, 14.5], size: [0.5, 3, 2.2] }
  - { position: [8, -8.5, 14.5], size: [0.5, 3, 2.2] }
  - { position: [11, -8.5, 14.5], size: [0.5, 3, 2.2] }
  # Café
  - { position: [5.5, -6.4, 17.75], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 17.75], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 17.75], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 17.75], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 17.75], size: [0.2, 9.4, 1.35] }
  - { position: [9.5, -8.6, 18], size: [5, 0.8, 1.05] }
  # Roof
  - { position: [5.5, -6.4, 21.25], size: [18, 9.2, 0.25] }
  - { position: [2.95, -1.5, 21.25], size: [12.9, 0.6, 0.25] }
  - { position: [5.5, -11.1, 21.25], size: [18.4, 0.2, 1.35] }
  - { position: [-3.6, -6, 21.25], size: [0.2, 10, 1.35] }
  - { position: [14.6, -6.3, 21.25], size: [0.2, 9.4, 1.35] }
  - { position: [11, -1.7, 21.25], size: [3.2, 0.2, 1.35] }
