"""Small drawings on a 48 by 48 grid, each with its usual colour. A part with no fill takes that colour."""

_LEAF = 'fill="#4c9a45"'
_SHINE = 'fill="none" stroke="#fff" stroke-opacity=".65" stroke-width="2.2"'
_STEEL = 'fill="#c9d1d8"'

FOODS = {
    "bread": (
        "#c9853c",
        '<path d="M11 22C3 18 6 7 16 7h16c10 0 13 11 5 15v17q0 3-3 3H14q-3 0-3-3z"/>'
        '<path fill="#f8e3b4" stroke="none" d="M15 20c-7-2-5-9 2-9h14c7 0 9 7 2 9v18H15z"/>',
    ),
    "tomato": (
        "#e2412f",
        f'<ellipse cx="24" cy="27" rx="18" ry="15"/><path {_SHINE} d="M11 26q1-5 5-7"/>'
        f'<path {_LEAF} d="m24 6 2 6 8-1-5 5 2 5-7-3-7 3 2-5-5-5 8 1z"/>',
    ),
    "cheese": (
        "#f7c531",
        '<path d="M5 23 31 9q11 4 12 14v16H5z"/><path d="M5 23h38"/><g fill="#0003" stroke="none">'
        '<circle cx="14" cy="31" r="3.4"/><circle cx="27" cy="33" r="2.4"/><circle cx="36" cy="29" r="3"/>'
        '<ellipse cx="29" cy="17" rx="3.5" ry="1.8"/></g>',
    ),
    "meat": (
        "#cf4a57",
        '<path fill="#fbe3dc" d="M5 23C5 11 19 6 31 9s16 16 10 25-14 7-19 3S5 35 5 23z"/>'
        '<path stroke="none" d="M9 23c0-9 11-13 21-10s13 12 8 19-10 5-14 2S9 32 9 23z"/>'
        f'<circle fill="#fff6ee" cx="30" cy="22" r="4"/><path {_SHINE} d="m14 22 7 3 5 5"/>',
    ),
    "egg": (
        "#fdf3e0",
        f'<path d="M24 5c8 0 14 14 14 23a14 14 0 0 1-28 0c0-9 6-23 14-23z"/><path {_SHINE} d="M16 '
        '25q1-7 5-12"/>',
    ),
    "pepper": (
        "#3fa34d",
        '<path d="M24 14c8-5 17 0 15 11s-3 18-10 16q-5 3-10 0c-7 2-8-5-10-16s7-16 15-11z"/>'
        '<path fill="none" d="M19 18q-3 12 0 23m10-23q3 12 0 23"/><path fill="#2c6b33" d="M22 '
        '15q-1-8 6-10l2 3q-5 2-4 7z"/>',
    ),
    "bacon": (
        "#c4452f",
        '<path d="M4 32q6-10 12-10t10-7 11-8l7 10q-6 0-11 8t-11 7-11 10z"/>'
        '<path fill="none" stroke="#fbd9c6" stroke-width="3.2" d="M8 36q5-9 11-9t10-7 11-8"/>',
    ),
    "avocado": (
        "#3f6f2a",
        '<path d="M24 4c7 0 8 9 11 15 8 14-1 25-11 25S5 33 13 19c3-6 4-15 11-15z"/>'
        '<path fill="#d3e58b" stroke="none" d="M24 8c4 0 5 7 8 13 6 11-1 19-8 19s-14-8-8-19c3-6 4-13 8-13z"/>'
        '<circle fill="#8b5a2b" cx="24" cy="29" r="6"/>',
    ),
    "oliveoil": (
        "#d4bd2c",
        '<path fill="#a9763f" d="M21 3h6v6h-6z"/><path d="M20 8h8v8q8 4 8 13v12q0 3-3 3H15q-3 '
        '0-3-3V29q0-9 8-13z"/>'
        '<rect fill="#fffbe8" x="16" y="26" width="16" height="13" rx="2"/><ellipse fill="#5e7d2a" '
        'cx="24" cy="32.5" rx="4.5" ry="3"/>',
    ),
    "olives": (
        "#7c9436",
        f'<path fill="none" d="M15 20Q18 10 27 7q4 6 5 14"/><path {_LEAF} d="M27 7q10-5 16 3-9 4-16-3z"/>'
        '<ellipse cx="15" cy="30" rx="9" ry="11"/><ellipse fill="#463a55" cx="33" cy="31" rx="9" ry="11"/>'
        f'<path {_SHINE} d="M11 29q0-3 2-5m16 6q0-3 2-5"/>',
    ),
    "milk": (
        "#56a8e0",
        '<path fill="#fff" d="M16 4h16v5l5 8v27H11V17l5-8z"/><path d="M11 24h26v13H11z"/>'
        '<path fill="none" d="M16 9h16M11 17h26"/><path fill="#fff" stroke="none" d="M24 25q7 9 0 '
        '10-7-1 0-10z"/>',
    ),
    "yogurt": (
        "#cc79a7",
        f'<path {_STEEL} d="m29 15 8-12 4 3-8 11z"/><path fill="#fff" d="M11 18q4-8 10-6 7-4 15 '
        '6zM10 20h28l-4 23H14z"/>'
        '<path d="M11.4 27h25.2L35 36H13z"/><rect x="7" y="17" width="34" height="4" rx="2"/>',
    ),
    "lettuce": (
        "#86c550",
        '<path d="M24 43C8 41 2 29 8 23 4 14 12 8 17 10q7-9 14 0c5-2 13 4 9 13 6 6 0 18-16 20z"/>'
        '<path fill="none" d="M24 43V14m0 21-10-9m10 9 10-9m-10-1-6-7m6 7 6-7"/>',
    ),
    "onion": (
        "#b0659b",
        '<path d="M21 4h6c0 10 14 11 14 23 0 10-9 15-17 15S7 37 7 27c0-12 14-13 14-23z"/>'
        '<path fill="none" d="M22 12q-13 17-2 29m6-29q13 17 2 29m-7 1-2 3m8-3 2 3"/>',
    ),
    "mushroom": (
        "#a9714b",
        '<path fill="#f6ead6" d="M19 25h10l3 15q-8 5-16 0z"/><path d="M5 25C5 1 43 1 43 25q-19 5-38 0z"/>'
        '<g fill="#fff8" stroke="none"><circle cx="16" cy="18" r="3"/><circle cx="30" cy="15" r="2.5"/></g>',
    ),
    "fish": (
        "#6fa8c9",
        '<path d="M3 24Q18 5 35 21l10-8v22l-10-8Q18 43 3 24z"/><path fill="none" d="M16 17q4 7 0 14"/>'
        '<circle fill="#222" cx="11" cy="22" r="1.2"/>',
    ),
    "carrot": (
        "#ee8426",
        f'<path {_LEAF} d="m31 15 2-12 4 8 8-3-2 7-9 3z"/><path d="M5 43 22 15q6-5 11 1t0 11z"/>'
        '<path fill="none" d="m19 22 4 4m-9 4 3 3"/>',
    ),
    "apple": (
        "#8fc13e",
        f'<path d="M24 15c14-8 22 6 15 19q-6 11-15 7-9 4-15-7C2 21 10 7 24 15z"/><path {_LEAF} '
        'd="M24 14q0-10 11-10-1 9-11 10z"/>'
        f'<path {_SHINE} d="M12 26q0-5 3-7"/>',
    ),
    "lemon": (
        "#f3dd3b",
        '<path d="M3 25q3-2 4-5C13 7 35 7 41 20q1 3 4 5-3 1-4 4C35 41 13 41 7 29q-1-3-4-4z"/><path '
        f'{_SHINE} d="M13 21q3-5 9-6"/>',
    ),
    "bottle": (
        "#d9482f",
        '<path fill="#fff" d="m23 3h2l3 10h-8z"/><path d="M17 13h14q3 5 3 10v18q0 3-3 3H17q-3 '
        '0-3-3V23q0-5 3-10z"/>'
        '<rect fill="#fffbe8" x="18" y="24" width="12" height="12" rx="3"/>',
    ),
    "bowl": (
        "#f1e3bd",
        '<path d="M8 24Q12 9 24 9t16 15z"/><path fill="#4f86b5" d="M4 24h40q-1 12-12 15v3H16v-3Q5 '
        '36 4 24z"/>',
    ),
}

STATIONS = {
    "board": (
        "#d9a566",
        '<rect x="3" y="16" width="42" height="25" rx="5"/><circle fill="#fff" cx="9" cy="22" r="2"/>'
        f'<path {_STEEL} d="M12 35 31 14l6 6q-10 14-25 15z"/><path fill="#3a3a44" d="m31 14 9-10 4 '
        '4-9 10z"/>',
    ),
    "oven": (
        "#8794a1",
        '<rect x="5" y="6" width="38" height="37" rx="4"/><rect fill="#f59a3c" x="10" y="21" '
        'width="28" height="17" rx="2"/>'
        '<path d="M5 16h38M13 31h22"/><g fill="#fff"><circle cx="13" cy="11" r="2"/><circle '
        'cx="24" cy="11" r="2"/><circle cx="35" cy="11" r="2"/></g>',
    ),
    "saucepan": (
        "#c8703f",
        '<path fill="#3a3a44" d="m32 23 13-4 1 4-14 5z"/><path d="M4 21h29v14q0 6-6 6H10q-6 0-6-6z"/>'
        '<path fill="none" stroke="#8a97a3" d="M12 16q-3-4 0-7m7 7q-3-5 0-10m7 10q-3-4 0-7"/>',
    ),
    "grill": (
        "#454b57",
        '<path fill="#f59a3c" d="M14 20q-2-7 4-11 0 5 3 5 0-7 6-11 0 7 4 9t3 8z"/><path d="M6 '
        '20h36q-2 15-18 15T6 20z"/>'
        '<path d="m17 34-5 11m19-11 5 11"/>',
    ),
    "blender": (
        "#4f86b5",
        '<path fill="#e6f3fa" d="M13 8h22l-4 23H17z"/><path d="M12 4h24v4H12zm4 27h16l4 '
        '13H12z"/><circle fill="#fff" cx="24" cy="38" r="2.5"/>',
    ),
}

# Stand-ins, which carry the first letters of the name.
JAR = (
    '<rect fill="#8794a1" x="13" y="4" width="22" height="6" rx="2"/><rect x="8" y="10" width="32" '
    'height="34" rx="7"/>'
)
MACHINE = '<rect x="5" y="9" width="38" height="32" rx="4"/><path d="M11 41v3m26-3v3M12 14h8"/>'
LABEL = (
    '<rect fill="#fffbe8" x="11" y="19" width="26" height="17" rx="2"/><text x="24" y="32.5" '
    'fill="#1f2733" stroke="none" '
    'text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="13">{}</text>'
)
STEAM = '<path fill="none" stroke="#7b8794" stroke-width="2" d="M11 11q-3-4 0-8m9 7q-3-4 0-8m9 9q-3-4 0-8"/>'

PERSON = (
    '<path fill="{coat}" d="M7 47q1-13 17-13t17 13z"/><circle fill="{skin}" cx="24" cy="24" r="11"/>'
    '<path fill="none" stroke-width="1.8" d="M20 23v1.5m8-1.5v1.5m-8 4q4 3.5 8 0"/>'
)
CHEFS_HAT = '<path fill="#fff" d="M14 19v-6C6 10 12 1 18 4q6-6 12 0c6-3 12 6 4 9v6z"/>'
HAIRCUTS = (
    '<path fill="#5a3a26" d="M12 33C6 6 42 6 36 33q-1-11-5-15-8 3-15 2-3 4-4 13z"/>',
    '<path fill="#d8d8dc" d="M13 22q-2-13 11-12 13-1 11 12-4-6-11-6t-11 6z"/>',
    '<g fill="#2e2a33"><circle cx="24" cy="8" r="5"/><path d="M13 23c-2-16 24-16 22 0q-8-1-11-6-3 '
    '5-11 6z"/></g>',
    '<path fill="#d08a2e" d="m13 22-2-9 5 1 2-6 5 4 5-5 2 6 7-1-2 10q-11-7-22 0z"/>',
    '<path fill="#7a2f22" d="M11 26C3 16 16 6 24 9c8-3 21 7 13 17q-3-9-13-9t-13 9z"/>',
)
