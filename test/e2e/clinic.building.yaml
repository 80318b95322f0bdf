# A small Open-RMF map: three levels, and two lifts that stand one behind the other.
name: clinic
levels:
  G:
    elevation: 0
    vertices:
      - [0, 0, 0, '']
      - [100, 0, 0, '']
    measurements:
      - [0, 1, { distance: [3, 10] }]
  Wards: { elevation: 4.5 }
  Theatre: { elevation: 11 }
lifts:
  North:
    x: 50
    y: 20
    yaw: 0
    width: 2
    depth: 2
    reference_floor_name: G
    initial_floor_name: G
    doors:
      door: { x: 0, y: -1, width: 1.2 }
    level_doors: { G: [door], Wards: [door] }
  South:
    x: 50
    y: 80
    yaw: 0
    width: 2
    depth: 2
    reference_floor_name: G
    initial_floor_name: G
    doors:
      door: { x: 0, y: 1, width: 1.2 }
    level_doors: { G: [door], Wards: [door], Theatre: [door] }
