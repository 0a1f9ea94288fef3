# The riddle bank. The text is the riddle: its type and its rules are read from it.
# Optional: `bonus` in seconds, and `type`, `ingredients`, `counts`, `exclude` and `sandwichMiddle`,
# which must agree with the text. `workbench riddles lint` checks it all.
version: 1

bank:
  # Level 1, COUNT
  - {id: l1_bread_tomato, level: 1, text: "Bread with tomato"}
  - {id: l1_meat_cheese, level: 1, text: "Meat with cheese"}
  - {id: l1_egg_cheese, level: 1, text: "Egg with cheese"}
  - {id: l1_2meat_cheese, level: 1, text: "2 meat, 1 cheese"}
  - {id: l1_2tomato_cheese, level: 1, text: "2 tomato, 1 cheese"}
  - {id: l1_2bread_tomato, level: 1, text: "2 bread, 1 tomato"}
  - {id: l1_tomato_pepper, level: 1, text: "Tomato and pepper"}
  - {id: l1_2egg_pepper, level: 1, text: "2 egg, 1 pepper"}
  - {id: l1_3cheese, level: 1, text: "3 cheese"}
  - {id: l1_bread_2egg, level: 1, text: "Bread with 2 egg"}
  - {id: l1_meat_egg_pepper, level: 1, text: "1 each: meat, egg, pepper"}
  - {id: l1_2pepper_2meat, level: 1, text: "2 pepper + 2 meat"}
  - {id: l1_bread_cheese_pepper, level: 1, text: "Bread, cheese and pepper"}
  - {id: l1_3tomato_egg, level: 1, text: "3 tomato, 1 egg"}
  - {id: l1_2bread_2cheese_meat, level: 1, text: "2 bread, 2 cheese, 1 meat"}
  - {id: l1_meat_2tomato, level: 1, text: "Meat with 2 tomato"}
  - {id: l1_2egg_bread, level: 1, text: "2 each: egg, bread"}
  # Level 1, EXCLUDE
  - {id: l1_bread_tomato_noegg, level: 1, text: "Bread and tomato (NO egg)"}
  - {id: l1_tomato_meat_noegg, level: 1, text: "1 tomato + 1 meat (NO egg)"}
  - {id: l1_egg_pepper_nomeat, level: 1, text: "Egg and pepper, no meat"}
  - {id: l1_2cheese_nobread, level: 1, text: "2 cheese, no bread"}
  - {id: l1_bread_meat_nopepper, level: 1, text: "Bread with meat (NO pepper)"}
  - {id: l1_2egg_tomato_nocheese, level: 1, text: "2 egg + 1 tomato, no cheese"}
  - {id: l1_3pepper_notomato, level: 1, text: "3 pepper, no tomato"}
  - {id: l1_cheese_tomato_nomeat_noegg, level: 1, text: "Cheese and tomato, no meat, no egg"}
  - {id: l1_2meat_egg_nobread, level: 1, text: "2 meat with egg (NO bread)"}
  - {id: l1_2bread_pepper_nocheese, level: 1, text: "2 bread and pepper, no cheese"}
  - {id: l1_bread_egg_cheese_notomato, level: 1, text: "Bread, egg and cheese (NO tomato)"}
  # Level 1, SANDWICH3
  - {id: l1_bread_tomato_bread, level: 1, text: "Bread, tomato, bread"}
  - {id: l1_bread_cheese_bread, level: 1, text: "Bread, cheese, bread"}
  - {id: l1_bread_meat_bread, level: 1, text: "Bread, meat, bread"}
  - {id: l1_bread_egg_bread, level: 1, text: "Bread, egg, bread again"}
  - {id: l1_pepper_between_bread, level: 1, text: "Pepper between bread"}
  - {id: l1_bread_any_bread, level: 1, text: "Bread, any, bread"}
  # Level 2, COUNT
  - {id: l2_bacon_cheese, level: 2, text: "Bacon with cheese"}
  - {id: l2_avocado_bread, level: 2, text: "1 avocado + 1 bread"}
  - {id: l2_oliveoil_tomato, level: 2, text: "Olive oil + tomato"}
  - {id: l2_2olives_cheese, level: 2, text: "2 olives, 1 cheese"}
  - {id: l2_bacon_avocado_bread, level: 2, text: "Bacon + avocado + bread"}
  - {id: l2_bread_oliveoil, level: 2, text: "Bread with oliveoil"}
  - {id: l2_2bacon_2egg, level: 2, text: "2 bacon, 2 egg"}
  - {id: l2_olives_tomato_cheese_pepper, level: 2, text: "1 each: olives, tomato, cheese, pepper"}
  - {id: l2_2avocado_oliveoil, level: 2, text: "2 avocado with olive oil"}
  - {id: l2_3olives_2pepper, level: 2, text: "3 olives + 2 pepper"}
  - {id: l2_meat_bacon_2cheese, level: 2, text: "Meat, bacon and 2 cheese"}
  # Level 2, EXCLUDE
  - {id: l2_2olives_nobacon, level: 2, text: "2 olives, no bacon"}
  - {id: l2_avocado_cheese_noegg, level: 2, text: "Avocado and cheese, no egg"}
  - {id: l2_oliveoil_meat_notomato, level: 2, text: "Olive oil + meat (NO tomato)"}
  - {id: l2_tomato_meat_noegg, level: 2, text: "Tomato and meat, no egg"}
  - {id: l2_2bacon_egg_noavocado, level: 2, text: "2 bacon with egg, no avocado"}
  - {id: l2_pepper_olives_nooliveoil, level: 2, text: "Pepper and olives (NO olive oil)"}
  - {id: l2_4items_meat_noegg, level: 2, text: "EXACTLY 4 items with 1 meat, no egg"}
  - {id: l2_2avocado_egg_nomeat_nobacon, level: 2, text: "2 avocado + egg, no meat, no bacon"}
  # Level 2, TOTALCOUNT
  - {id: l2_5items, level: 2, text: "EXACTLY 5 items total"}
  - {id: l2_6items, level: 2, text: "6 items (any ingredients)"}
  - {id: l2_3items, level: 2, text: "EXACTLY 3 items total"}
  - {id: l2_4items_2bacon, level: 2, text: "EXACTLY 4 items with 2 bacon"}
  - {id: l2_5items_oliveoil, level: 2, text: "5 items with 1 olive oil"}
  # Level 2, UNIQUE
  - {id: l2_4different_items, level: 2, text: "4 DIFFERENT items (no repeats)"}
  - {id: l2_5unique, level: 2, text: "5 UNIQUE ingredients"}
  - {id: l2_3different_items_avocado, level: 2, text: "3 DIFFERENT items with avocado"}
  - {id: l2_6different_items, level: 2, text: "6 DIFFERENT items"}
  - {id: l2_4unique_items_olives_egg, level: 2, text: "4 UNIQUE items with olives and egg"}
  # Level 2, SANDWICH3
  - {id: l2_bread_avocado_bread, level: 2, text: "Bread, avocado, bread"}
  - {id: l2_bread_bacon_bread, level: 2, text: "Bread, bacon, bread"}
  - {id: l2_olives_between_bread, level: 2, text: "Olives between bread"}
  - {id: l2_bread_oliveoil_bread, level: 2, text: "SANDWICH: bread + olive oil + bread"}
  - {id: l2_bread_any_bread_nomeat, level: 2, text: "Bread, any, bread (NO meat)"}
  # Level 3, COOKING
  - {id: l3_slice_tomato, level: 3, text: "SLICE: 1 tomato"}
  - {id: l3_cook_meat, level: 3, text: "COOK: 1 meat"}
  - {id: l3_slice_pepper, level: 3, text: "SLICE: 1 pepper"}
  - {id: l3_cook_bacon, level: 3, text: "COOK: 1 bacon"}
  - {id: l3_process_milk_yogurt, level: 3, text: "PROCESS: milk → yogurt"}
  - {id: l3_cut_tomato_cooked_meat, level: 3, text: "Cut tomato + cooked meat"}
  - {id: l3_yogurt_bread_cut_cheese, level: 3, text: "Yogurt + bread + cut cheese"}
  - {id: l3_cooked_bacon_cut_avocado_bread, level: 3, text: "Cooked bacon + cut avocado + bread"}
  - {id: l3_cut_pepper_oliveoil_cheese, level: 3, text: "Cut pepper + olive oil + cheese"}
  - {id: l3_2cut_cheese_cooked_meat, level: 3, text: "2 cut cheese + 1 cooked meat"}
  - {id: l3_yogurt_cut_tomato_bread_oliveoil, level: 3, text: "Yogurt + cut tomato + bread + olive oil"}
  - {id: l3_cook_egg, level: 3, text: "COOK: 1 egg (use oven)"}
  - {id: l3_slice_avocado, level: 3, text: "SLICE: 1 avocado (use cutting board)"}
  - {id: l3_slice_cheese, level: 3, text: "SLICE: 1 cheese"}
  - {id: l3_cooked_egg_bread, level: 3, text: "Cooked egg + bread"}
  - {id: l3_cut_avocado_olives, level: 3, text: "Cut avocado with olives"}
  - {id: l3_cooked_egg_cut_pepper, level: 3, text: "Cooked egg + cut pepper"}
  - {id: l3_cooked_meat_2olives, level: 3, text: "Cooked meat + 2 olives"}
  - {id: l3_sliced_tomato_yogurt, level: 3, text: "Sliced tomato + yogurt"}
  - {id: l3_cooked_bacon_milk, level: 3, text: "Cooked bacon with milk"}
  # Level 3, COUNT
  - {id: l3_yogurt_bread, level: 3, text: "1 yogurt, 1 bread"}
  - {id: l3_2milk_egg, level: 3, text: "2 milk, 1 egg"}
  - {id: l3_yogurt_olives, level: 3, text: "Yogurt with olives"}
  - {id: l3_milk_avocado_pepper, level: 3, text: "Milk + avocado + pepper"}
  # Level 3, EXCLUDE
  - {id: l3_milk_bread_nocheese, level: 3, text: "Milk and bread, no cheese"}
  - {id: l3_yogurt_avocado_nomilk, level: 3, text: "Yogurt and avocado (NO milk)"}
  - {id: l3_2milk_noyogurt, level: 3, text: "2 milk, no yogurt"}
  - {id: l3_bacon_tomato_nomilk, level: 3, text: "Bacon and tomato, no milk"}
  # Level 3, TOTALCOUNT
  - {id: l3_4items, level: 3, text: "EXACTLY 4 items total"}
  - {id: l3_3items_milk, level: 3, text: "EXACTLY 3 items with 1 milk"}
  # Level 3, UNIQUE
  - {id: l3_3different_items_yogurt, level: 3, text: "3 DIFFERENT items with yogurt"}
  - {id: l3_4unique_milk, level: 3, text: "4 UNIQUE ingredients with milk"}
  # Level 3, SANDWICH3
  - {id: l3_bread_yogurt_bread, level: 3, text: "Bread, yogurt, bread"}
  - {id: l3_avocado_between_bread, level: 3, text: "Avocado between bread"}
  - {id: l3_bread_any_bread_nobacon, level: 3, text: "Bread, any, bread (NO bacon)"}
