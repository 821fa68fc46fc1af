# The starter world. ja.yaml is the same pack: keep the keys, steps and numbers of the two alike.
format: fleet-voyage-pack
version: 1
name: The Sea of the Returning Tide
language: en
description: Whatever is lost at sea comes back on the tide, sooner or later. So they say in these islands, a world for new fleets.

items:
  - name: Barnacled lump
    kind: treasure
    price: 3
    purchasable: false
    description: Something rattles inside. Doctor Pell, on Homesail Island, could look into it.
    secret: true
  - name: Waxed jar
    kind: treasure
    price: 3
    purchasable: false
    description: Sealed three times over. Doctor Pell, on Homesail Island, could open it unbroken.
    secret: true
  - name: Terrace persimmons
    kind: treasure
    price: 6
    category: specialty
    purchasable: false
    description: The higher the terrace, the sweeter. The lower terraces deny it.
    secret: true
  - name: Returned spoon
    kind: treasure
    price: 8
    category: relic
    purchasable: false
    description: Nobody is left who knows the initials on the handle.
    secret: true
  - name: Vial of rising rain
    kind: treasure
    price: 30
    category: wonder
    purchasable: false
    description: Store it upside down, or it spills.
    secret: true
  - name: Shell with a voice
    kind: treasure
    price: 45
    category: cursed
    purchasable: false
    description: Hold it to your ear, and a stranger calls you in to supper.
    secret: true
  - name: Offcut of night
    kind: treasure
    price: 70
    category: wonder
    purchasable: false
    description: It folds into a pocket. Shake it out, and there are stars at noon.
    secret: true
  - name: Goat King's bell
    kind: world_item
    price: 20
    category: legend
    wit: 1
    purchasable: false
    description: Ring it, and every cliff begins to look like a path.
    secret: true
  - name: Clock of returns
    kind: world_item
    price: 60
    category: oopart
    wit: 2
    intel: 2
    craft: 1
    purchasable: false
    description: It does not tell the time. It tells how much longer to wait.
    secret: true
  - name: Undying ember
    kind: world_item
    price: 60
    category: wonder
    culture: 2
    wit: 2
    purchasable: false
    description: No warmer than a pocket stove. The dark makes way for it all the same.
    secret: true
  - name: Petrel's postmark
    kind: world_item
    price: 150
    category: legend
    culture: 3
    wit: 3
    intel: 3
    purchasable: false
    description: Whatever it stamps, arrives.
    secret: true
  - name: Patched longboat
    kind: ship
    price: 6
    crew: 12
    power: 6
    purchasable: false
    description: Every plank bears the name of a different ship.
    secret: true
  - name: Bailiff's launch
    kind: ship
    price: 12
    crew: 20
    power: 12
    purchasable: false
    description: Everything aboard has a numbered tag, the anchor and the cat included.
    secret: true
  - name: Lantern barge
    kind: ship
    price: 9
    crew: 16
    power: 9
    purchasable: false
    description: From a distance, the lamp on its pole looks like a harbour.
    secret: true
  - name: Iron carapace
    kind: weapon
    price: 30
    crew: 30
    power: 24
    purchasable: false
    description: Row it from inside and it moves, though only sideways.
    secret: true
  - name: Empty dugout
    kind: ship
    price: 12
    crew: 20
    power: 12
    purchasable: false
    description: It repeats the rowers' chant, half a beat late.
    secret: true
  - name: Brand-new antique
    kind: ship
    price: 18
    crew: 30
    power: 18
    purchasable: false
    description: The design is a century old. The paint is still wet.
    secret: true
  - name: Soot-black hull
    kind: ship
    price: 24
    crew: 40
    power: 24
    purchasable: false
    description: Nowhere aboard is there a hook for a lamp.
    secret: true
  - name: Anchor giant
    kind: weapon
    price: 60
    crew: 60
    power: 45
    purchasable: false
    description: Three thousand lost anchors, tangled upright.
    secret: true

factions:
  - name: Tide Post
    public: true
    text: The office that takes what the sea gives back to whoever lost it. If they have died, it finds a grandchild. The pay is poor, and it has never given up on a delivery.
    masters_text: It delivers even when the truth will hurt. Use it to hand out errands. It pays in trust more than in coin.
  - name: Steelyard Company
    public: true
    text: Insurer, lender and salvor. After a wreck it is first at the widow's door with money, and first again when the money is due.
    masters_text: It never lies and never breaks a contract. It built the islands' hospital and every breakwater. Play it as a costly ally.
  - name: Red Sashes
    public: true
    text: Runaway debtors who sew the bailiffs' red tags into sashes. They rob Company ships, and when hungry, any ships.
    masters_text: Half of them are children or old. There is never enough rice for winter. Let them waver between rebels and robbers.
  - name: Emberkeepers
    public: true
    text: They moor fire-boats along the edge of the dark and keep them burning, so that it spreads no further. They come to port only to beg charcoal.
    masters_text: In a century, sixty fire-boats have become nineteen. They know that the dark is where forgotten things collect.

places:
  - name: Stray Buoy
    row: 0
    danger: 3
    spot: C1
    text: A great buoy that has slipped its chain. It turns up in any sea, its bell cage thick with notes from ships that lost their way.
    masters_text: A crossroads to anywhere. Tie on a note from another fleet, or the first thread of your next story.
  - name: Inkwater
    row: 1
    danger: 5
    spot: A6
    faction: Emberkeepers
    text: Past the line of fire-boats you cannot see your hand at noon. The water will do for writing.
    masters_text: What nobody remembers is dissolved here. Anything called by its name takes shape again.
  - name: Hush Island
    row: 2
    danger: 4
    spot: A4
    text: An island crusted with white shells, where no bird sings. A voice raised here does not return to its owner.
    masters_text: The shells eat voices and use them as bait. Ask the player how orders are given without speech.
  - name: Sawtooth Strait
    row: 3
    danger: 3
    spot: B5
    faction: Red Sashes
    text: At each turn of the tide, its rocks saw at passing keels. It saves three days, so there is no shortage of wrecks.
    masters_text: The Sashes' village is in the innermost cove. The False Lamps were thrown out of it, and there is no love between them.
  - name: Goat Kingdom
    row: 4
    danger: 2
    spot: B2
    text: The people left forty years ago. Goats have the town hall and the school, and report to both each morning at the sound of a bell.
    masters_text: The whole village was seized for debt. The Company wants the phosphate; the old islanders want to visit their graves.
  - name: Siesta Reach
    row: 5
    danger: 2
    spot: B3
    text: Wind and current both rest here. What the tide is bringing home may float for years on water like oil.
    masters_text: Anything may be adrift here. Offer things that have owners, and let the fleet choose between delivering and selling.
  - name: Homesail Island
    row: 6
    danger: 1
    spot: C3
    faction: Tide Post
    public: true
    text: The fleets' home port. Each morning, what the tide has returned is laid out on the beach, and the whole town looks it over before breakfast.
    masters_text: The Post, the yard and Doctor Pell are here. The tide began returning things only thirty years ago, though it feels like for ever.
  - name: Errand Sound
    row: 7
    danger: 1
    spot: C4
    public: true
    text: The mild water between Homesail and Terrace islands. Children cross it in washtubs to borrow soy sauce.
    masters_text: A practice ground. Let failures end in laughter, and send each fleet home with a rumour.
  - name: Terrace Island
    row: 8
    danger: 1
    spot: D4
    faction: Steelyard Company
    public: true
    text: Three hundred terraces from beach to summit, and one spring at the top. All conversation is about whose turn it is for water.
    masters_text: Old families farm the top, and exiles from the Goat Kingdom the bottom. All of it is mortgaged to the Company.
  - name: Margin Sea
    row: 9
    danger: 2
    spot: D2
    text: The sea that charts hide under the title and the compass rose. The mapmakers did not like to say that they did not know.
    masters_text: Nothing here is settled until it is surveyed. Put whatever names the fleet gives into the atlas.
  - name: Parasol Island
    row: 10
    danger: 3
    spot: E1
    text: One tree shades the whole island. There are lakes in its branches, and under it a forest that has never known rain.
    masters_text: The tree grew around an ancient pump. The iron crabs are its mechanics, and are still on shift.
  - name: Sea of Rising Rain
    row: 11
    danger: 3
    spot: E3
    text: Here the rain falls from the sea to the sky. There are shadows of fish in the clouds, and now and then of a ship.
    masters_text: 'Light things rise first: hats, then boats, then the carefree. These clouds carry the tide''s deliveries.'
  - name: Yesterday Island
    row: 12
    danger: 4
    spot: E5
    text: Whenever you call, it is the day before the festival. The lanterns are hung, the rice is pounded, and the festival never comes.
    masters_text: A century ago the headman learned that a fleet would come on festival morning, and stopped the clock. Only Asu has noticed.
  - name: Poste Restante
    row: 13
    danger: 5
    spot: B6
    text: Deep in the dark is an island made of shelves. Everything ever lost at sea is there, with a label on it.
    masters_text: The source of the returning tide, sorted by Captain Isana. Each fleet has its own ending to his story, so leave it unsettled elsewhere.

people:
  - name: Old Gonza
    text: He joins every new fleet's first voyage, invited or not. Eight fingers, and no end of advice.
    masters_text: A fever kept him off the Petrel. Ever since, he has tried to get as many beginners home as he can.
  - name: Postmistress Tomoe
    text: Head of the Tide Post. She knows the handwriting of everyone in the islands.
    masters_text: For thirty years she has known whose writing is on the tide's labels, and has said nothing.
  - name: Assessor Quill
    text: The Company's assessor. He prices all that he sees, and regrets that sunsets are free.
    masters_text: He hunts for loopholes on behalf of widows. Once shown a document, he cannot unsee it.
  - name: Akane of the Sashes
    text: Chief of the Red Sashes. She always leaves a robbed ship enough water to get home.
    masters_text: Isana's daughter. She inherited his ship's debts at nine, and has lived on hating him.
  - name: Captain Isana
    text: Master of the mail ship Petrel, which vanished thirty years ago. He had never once been late.
    masters_text: He learned why the dark spreads, and stayed to send lost things back. The one letter he cannot write is to his daughter.
  - name: Granny Oki
    text: Keeper of the fire-boat nearest the dark. She last had eyebrows fifty years ago.
    masters_text: She is blind now, and watches the fire with her cheek. She needs an heir and will not ask.
  - name: Doctor Pell
    text: A scholar of flotsam, who says that most things can be dated by licking.
    masters_text: Send unidentified finds here. Too seasick to sail, she will trade any knowledge for a story.
  - name: Tetsu the Wright
    text: Mistress of the Homesail yard. Her highest praise is "It'll float."
    masters_text: She built the Petrel. She designed the tide clock to learn whether the fault was hers.
  - name: Suzu the Waterkeeper
    text: At sixteen she holds the key to Terrace Island's sluices, chosen for being nobody's relative.
    masters_text: She washed up in a tub as a baby. She may be something that somebody lost, and dreads being claimed.
  - name: Mogg the Pedlar
    text: In whatever sea you reach, he is there first, in a boat awash with stock.
    masters_text: The goods are real and the patter false. There are seven of him, all siblings.
  - name: Commodore Harrow
    text: She commands the Company's bailiffs, and reads out an itemised bill before opening fire.
    masters_text: The Sashes stripped her brother's ship, and it sank that winter. She repays favours and injuries to the penny.
  - name: Asu
    text: The only bored child on an island where the festival is always tomorrow.
    masters_text: She remembers a hundred years of the same day. She wants her loose tooth to come out.

npc_fleets:
  - name: Net Thieves
    units: [Skiff x2]
    values: {arms: 2, wit: 2}
    aim: strongest
    nerve: at_first_loss
    template: true
    text: They haul other people's nets, by getting up earlier than the owners.
    masters_text: A first battle. They throw stones at the flagship, and run at their first loss.
    weak_spot: They are overloaded with fish.
  - name: Sash Raiders
    units: [Patched longboat x3]
    values: {arms: 85, wit: 4, craft: 4, intel: 4}
    aim: weakest
    nerve: at_first_loss
    template: true
    text: They slip in under the big guns and go for the boats.
    masters_text: Their high arms is seamanship; the boats are worth little. After one loss they pick up the swimmers and go.
    weak_spot: They always turn back for anyone overboard.
  - name: Company Bailiffs
    units: [Bailiff's launch x2]
    values: {arms: 125, wit: 6, craft: 8, intel: 10}
    aim: weakest
    nerve: at_half
    template: true
    text: Two grey launches. They will bill you for the shells.
    masters_text: A match for a new flagship. They leave once losses exceed the estimate.
    weak_spot: They may not damage goods under seizure.
  - name: False Lamps
    units: [Lantern barge x3]
    values: {arms: 110, wit: 8, craft: 6, intel: 12}
    aim: weakest
    nerve: without_leader
    template: true
    text: They mimic harbour lights to draw ships onto the rocks.
    masters_text: Only the lead barge knows the channel. Without it they scatter.
    weak_spot: They are dazzled by their own lamps.
  - name: Iron Crab
    units: [Iron carapace]
    values: {arms: 95, wit: 3, craft: 50, intel: 5}
    aim: weakest
    template: true
    text: A crab the size of a barn. It tries to take apart and clean anything that moves.
    masters_text: It means no harm, is hard to hurt and never flees. Harmless to a flagship, deadly to boats.
    weak_spot: There is an inspection hatch in its belly.
  - name: Echo Boats
    units: [Empty dugout x3]
    values: {arms: 150, wit: 12, craft: 5, intel: 25}
    aim: weakest
    nerve: at_half
    template: true
    text: Boats with nobody in them, shouting your own orders.
    masters_text: Their false orders turn guns on friends. Dangerous even to a flagship.
    weak_spot: They cannot imitate flag signals.
  - name: Tomorrow's Fleet
    units: [Brand-new antique x2]
    values: {arms: 165, wit: 10, craft: 10, intel: 20}
    aim: weakest
    nerve: at_half
    template: true
    text: It has lain off Yesterday Island for a century, waiting for dawn.
    masters_text: The country that sent it is gone. Sink it, and next day it is back in line.
    weak_spot: It makes the same turns every day.
  - name: Unlit Squadron
    units: [Soot-black hull x3]
    values: {arms: 185, wit: 15, craft: 10, intel: 45}
    aim: weakest
    nerve: at_half
    template: true
    text: You find it only by the stars that go missing.
    masters_text: Ships whose names are forgotten. They do not hate light; they crowd in because they want it. For grown fleets.
    weak_spot: Call one by name, and it stops.
  - name: Doorkeeper
    units: [Anchor giant]
    values: {arms: 190, wit: 10, craft: 20, intel: 40}
    aim: weakest
    template: true
    text: The giant of anchors at the gate of Poste Restante.
    masters_text: It admits addressees only, and hits very hard. When it falls, the anchors gather again.
    weak_spot: One anchor in its left knee is still chained to a ship.
  - name: Old Ironjaw
    units: [Class B]
    values: {arms: 10, wit: 4, craft: 10, intel: 4}
    text: A crewless battleship that still blockades the strait. Nobody told it that the war was over.
    masters_text: There is only one. Its damage lasts, and once beaten it is gone for everyone. It fires on flagships.
    weak_spot: Cormorants have nested in the after turret.

marks:
  - name: Post's trust
    text: The Post remembers every delivery.
    masters_text: At 3, the fleet may pass the gate of Poste Restante as a carrier.
  - name: Company credit
    text: Your page in the Company's ledger.
    masters_text: At 2, Company ships do the fleet favours.
  - name: Sashes' thanks
    text: The Sashes honour every debt that is not money.
    masters_text: At 1, the raiders hold off and show the channel.
  - name: Hearth right
    text: You have added charcoal to the keepers' fire.
    masters_text: At 1, the fleet can borrow fire in the dark.
  - name: Fair wind
    lasts: 2
    check: standard
    text: Everything goes a little better.
    masters_text: A small return for a kindness.
  - name: Lost voice
    lasts: 2
    check: standard
    text: Orders do not carry to the next oar.
    masters_text: Give it as a negative number.
  - name: Petrel's trail
    secret: true
    text: How far the story has gone.
    masters_text: It rises as each part begins, so a fleet that turns back can still go on.
  - name: Fate of the log
    secret: true
    text: What became of the Petrel's log.
    masters_text: '1: published. 2: burned. 3: sold to the Company. 0: never recovered.'
  - name: Akane's fate
    secret: true
    text: Which side the fleet took in the strait.
    masters_text: '1: she is free. 2: she is in the Company''s gaol. 0: the fleet did not see it out.'
  - name: Clock finished
    secret: true
    text: The tide clock is built.
    masters_text: It closes the expedition at the yard.
  - name: Convoys sailed
    text: How often the fleet has set out with the rice ships.
    masters_text: At 10 the job closes, since a strong fleet takes it with no risk.
  - name: Fires carried
    text: How often the fleet has set out with the fire pot.
    masters_text: At 10 the job closes, since a strong fleet takes it with no risk.

tables:
  - name: Tide's delivery
    text: What the tide brings.
    masters_text: A small reward for dangers 1 and 2.
    rows:
      - roll: 1
        text: A left boot. The Post has four hundred rights.
      - roll: 2
        text: A purse. The notes are pulp, but the coppers are sound.
        effects: [{assets: 3}]
      - roll: 3
        text: A sack of coal, labelled "Owner unknown".
        effects: [{fuel: 5}]
      - roll: 4
        text: One silver spoon, freshly polished.
        effects: [{give: Returned spoon}]
      - roll: 5
        text: A bottle, with notes on a fishing ground.
        effects: [{give: Fisherman's notes}]
      - roll: 6
        text: Something, under a great many barnacles.
        effects: [{give: Barnacled lump → Rainbow coral}]
  - name: Wreck's hold
    text: What is left in a wreck.
    masters_text: A reward for dangers 3 and 4.
    rows:
      - roll: 1
        text: One cask is still whole.
        effects: [{give: Volcano rum}]
      - roll: 2
        text: Cloth in oiled paper, not a shade faded.
        effects: [{give: Archipelago indigo}]
      - roll: 3
        text: The pay chest. It must have been the eve of payday.
        effects: [{assets: 25}]
      - roll: 4
        text: Under the captain's pillow, one black bead.
        effects: [{give: Black pearl}]
      - roll: 5
        text: A well-sealed jar is lashed into a bunk.
        effects: [{give: Waxed jar → Bottled calm}]
      - roll: 6
        text: A lump of barnacles sits in the binnacle.
        effects: [{give: Barnacled lump → Stargazer's compass}]
  - name: Unclaimed shelf
    text: Things whose owners nobody remembers.
    masters_text: A reward for danger 5.
    rows:
      - roll: 1
        text: The last payroll of a fallen country.
        effects: [{give: Pirate's strongbox}]
      - roll: 2
        text: A night that someone slept through.
        effects: [{give: Offcut of night}]
      - roll: 3
        text: A jar, in which something is turning.
        effects: [{give: Waxed jar → Ceaseless gear}]
      - roll: 4
        text: A harpoon, reported lost by the whale.
        effects: [{give: Legendary harpoon}]

projects:
  - name: Tide Clock
    goal: 5
    check: development
    danger: 1
    cost: 10
    text: A clock that shows when a lost thing will return. The plans are in Tetsu's head.
    masters_text: The expedition at the yard advances it. It takes two to five voyages.
    done:
      text: The hand moves. Tetsu lays a nail from the Petrel on the pan and watches it settle at "Pending". "She floats," she says, and gives you the clock.
      effects: [{give: Clock of returns}, {dsp: 2}, {mark: Clock finished}]

expeditions:
  - key: first-voyage
    title: The First Delivery
    main_action: explore
    summary: 'One parcel, to the island opposite: ten minutes that teach the game. It is safe with the flagship alone. A Cutter in the formation gives you one more thing to try.'
    danger: 1
    place: Errand Sound
    start: quay
    steps:
      quay:
        text: |-
          As you cast off, an old man steps aboard uninvited with a parcel. "Gonza. I come with first voyages. In these waters, what's lost comes back on the tide, and your first job is to take some of it home."
          "Pick what to do from below. Press the button, or write 【Read the label】 in your log. Write anything else, and a Master will rule on it."
        effects: [{discover: Old Gonza}]
        choices:
          - label: Read the label
            text: 'In a careful hand: "Hana, Terrace Island. Lost off the pier, fifty-one years ago." You ask who writes the labels. Gonza looks at the sea.'
            go: shoal
          - label: Put to sea at once
            text: The whistle blows, and children wave from the beach. "I don't mind a hasty one. It's for Hana, on Terrace Island."
            go: shoal
      shoal:
        text: |-
          A sandbar lies ahead. "Here's a check. Mostly you put up culture plus wit. If that reaches the target, you've done it, and no dice."
          "If it falls short, you add the DS die, which has half as many sides as the target. A 1 always fails. The odds are on the button. It's only sand here, so all you can lose is face."
        choices:
          - label: Find a gap in the bar
            check: standard
            tiers:
              - target: 4
                hint: The wide channel
                success:
                  text: You follow the darker water and slide through. "Steady. You'll live long."
                  effects: [{assets: 3}]
                  go: drift
                failure:
                  text: You run gently aground. While you wait for the tide, a child overtakes you in a washtub. "Fail, and the story still goes on. Remember that."
                  go: drift
              - target: 7
                hint: The fishermen's short cut
                success:
                  text: You pass with sand on either hand. A fishing boat follows you through and tosses over a pilot's fee.
                  effects: [{assets: 8}]
                  go: drift
                failure:
                  text: You run gently aground. While you wait for the tide, a child overtakes you in a washtub. "Fail, and the story still goes on. Remember that."
                  go: drift
              - target: 10
                hint: The way nobody goes
                success:
                  text: The keel strokes the sand just once, and stirs up a silver spoon.
                  effects: [{assets: 5}, {give: Returned spoon}]
                  go: drift
                failure:
                  text: You run gently aground. While you wait for the tide, a child overtakes you in a washtub. "Fail, and the story still goes on. Remember that."
                  go: drift
      drift:
        text: |-
          A crate is tumbling in the surf under a rock. Gonza lowers his voice. "Rock isn't sand. Each point of damage kills one of your people. The boats' crews go first, and a boat short of hands is out until it's repaired."
          "A death on the flagship, and you turn for home with no result. So you take boats to bad waters. And if you take them, learn their faces."
        choices:
          - label: Wait until a boathook will reach
            text: In an hour the crate comes over by itself. "Waiting's a skill too."
            effects: [{table: Tide's delivery}]
            go: pier
          - label: Send in the Cutter from your formation
            requires: [{item: Cutter}]
            check: standard
            tiers:
              - target: 7
                hint: Failure deals 1 damage. With no boat in the formation, that forces a retreat
                success:
                  text: They dart in on the backwash and snatch the crate. It is full of indigo cloth.
                  effects: [{give: Archipelago indigo}]
                  go: pier
                failure:
                  text: The cutter strikes, and one rower does not come up. Gonza takes off his cap. "Put the name in your log."
                  effects: [{damage: 1}]
                  go: pier
      pier:
        text: The parcel holds one small red clog. White-haired Hana fetches the other from a drawer and looks at the pair for some time. Then she starts to pull the coral pin from her hair, to pay you. There is no other ornament in the house.
        choices:
          - label: Accept the coral
            text: '"I do hate to owe," says Hana, and ties her hair with string.'
            effects: [{give: Rainbow coral}]
            go: home
          - label: Ask for persimmons instead
            text: She cuts a string down from the eaves. The story reaches the Post before you do.
            effects: [{give: Terrace persimmons}, {mark: Post's trust}]
            go: home
      home:
        text: |-
          "Next is the market. You can sell your finds, and a roll of 1D9 says which kind fetches extra. Send your report, then spend your DSP on base values."
          Gonza points to his own skiff. "Yours. Put her in the formation next time. Show that lump in the bilge to Doctor Pell. Stay in danger 1 for now. And come back."
        effects: [{give: Skiff}, {give: Barnacled lump → Stargazer's compass}]
        end: {dsp: 2, assets: 15}

  - key: water-turn
    title: Whose Turn for Water
    main_action: audience
    summary: Drought has come to Terrace Island, and it wants an outsider to judge. No boats are needed.
    danger: 1
    place: Terrace Island
    start: sluice
    steps:
      sluice:
        text: The spring has shrunk by half. The upper terraces have persimmon trees two centuries old, and the lower have this year's wheat. There is not water for both. The girl with the sluice key grips it hard. "If I decide, I can't go on living here."
        effects: [{discover: Suzu the Waterkeeper}]
        choices:
          - label: Examine the channels
            check: research
            tiers:
              - target: 7
                success:
                  text: The water vanishes at the hundredth terrace. Under a slab is a hidden pipe, running to the Company's cistern.
                  effects: [{dsp: 1}]
                  go: pipe
                failure:
                  text: Three hundred terraces up and down teach you only about your knees.
                  go: judge
          - label: Hear both sides
            check: standard
            tiers:
              - target: 7
                success:
                  text: By the eleventh cup of tea, a grandmother on each side has mentioned water running by night at the hundredth terrace. You dig, and find a Company pipe.
                  effects: [{dsp: 1}]
                  go: pipe
                failure:
                  text: The dispute goes back to the seating at a wedding forty years ago, and the sun goes down.
                  go: judge
      pipe:
        text: Assessor Quill is unembarrassed. "It is in the contract. That cistern supplies the hospital ship."
        effects: [{discover: Assessor Quill}]
        choices:
          - label: Buy the hospital other water
            cost: 20
            text: The pipe is shut, and water reaches top and bottom. Quill adds a very small thank-you to the receipt.
            effects: [{mark: Company credit}, {dsp: 1}]
            go: both
          - label: Break the pipe
            text: The whole island cheers. That night, the hospital ship begins rationing.
            effects: [{mark: Company credit -1}, {mark: Sashes' thanks}]
            go: both
          - label: Leave the pipe alone
            text: You put the slab back. Suzu says nothing, and leads you to the meeting.
            effects: [{mark: Company credit}]
            go: judge
      judge:
        text: Everyone at the meeting is looking at you. If the trees die, they are gone for good. If the wheat dies, the lower families winter on debt.
        choices:
          - label: Water the trees
            text: The trees live. In autumn, two families from the lower terraces slip away to sea.
            effects: [{give: Terrace persimmons x3}]
            go: one
          - label: Water the wheat
            text: The wheat ripens. An old man at the top begins carving bowls from his dead trees.
            effects: [{give: Brine wheat seed}, {mark: Sashes' thanks}]
            go: one
      both:
        text: The sound of water comes down three hundred terraces. For once Suzu puts down the key, and eats with both hands.
        effects: [{give: Terrace persimmons}]
        end: {dsp: 2, assets: 10}
      one:
        text: Half the island stays away from the pier. Suzu comes. "Thank you for being the one they blame."
        end: {dsp: 2, assets: 10}

  - key: empty-nets
    title: Empty Nets
    main_action: combat
    summary: Someone is hauling the nets before the fishermen do. An introduction to scouting and battle; the flagship alone will do.
    danger: 1
    place: Errand Sound
    start: watch
    steps:
      watch:
        text: Before dawn the Sound lies deep in fog. The fee that the fishermen scraped together is all coppers, with scales on. Somewhere, an oar creaks.
        choices:
          - label: Search the fog
            check: scouting
            tiers:
              - target: 7
                hint: Find the boats
                success:
                  text: The floats dip one after another. At the end of the line are two skiffs.
                  effects: [{assets: 5}]
                  go: fight
                failure:
                  text: You creep up on a buoy. There is laughter astern, and then a stone.
                  go: fight
              - target: 10
                hint: Trail them home
                success:
                  text: You hold fire and follow. The skiffs put in at a ruined salt shed.
                  effects: [{dsp: 1}]
                  go: shed
                failure:
                  text: You creep up on a buoy. There is laughter astern, and then a stone.
                  go: fight
          - label: Switch on the searchlight
            text: In the ring of light, a figure freezes with an armful of bream.
            go: fight
      fight:
        text: The thieves brandish their oars. An attack counts your flagship's power. Pick the highest target, and you take a boat instead of sinking it.
        battle: {foe: Net Thieves, won: shed}
      shed:
        text: The trail ends at a salt shed with nine children in it. Their parents are working off Company debts in the mines. The eldest steps forward. "It was only me."
        choices:
          - label: Hand him to the fishermen
            text: He will mend nets for three years. The other eight go to eight different homes.
            effects: [{assets: 25}]
            go: done
          - label: Pay for the fish and sign them on
            cost: 10
            text: The four eldest become apprentices. The other five get under the cook's feet.
            effects: [{people: 4}, {dsp: 1}]
            go: done
          - label: Say that they got away
            text: You return the fee. The children row off toward the strait. Next time you meet, they will be wearing sashes.
            effects: [{mark: Sashes' thanks}]
            go: done
      done:
        text: Next morning the nets are heavy. Without a word, a fisherman slings the biggest bream onto your deck.
        end: {dsp: 2}

  - key: pells-table
    title: Doctor Pell's Table
    main_action: daily
    summary: Have your unidentified finds looked at. Call as often as you like; no boats are needed.
    danger: 1
    place: Homesail Island
    repeatable: true
    start: table
    steps:
      table:
        text: The doctor sweeps her breakfast and a skull to one side. "Well, let's see it. May I lick it?"
        effects: [{discover: Doctor Pell}]
        choices:
          - label: Chip off the barnacles yourself
            requires: [{item: Barnacled lump}]
            check: research
            tiers:
              - target: 7
                success:
                  text: You set the chisel along the grain, and the lump opens like an egg.
                  effects: [{identify: Barnacled lump}]
                  go: more
                failure:
                  text: The chisel slips and breaks her teacup. "That will do for today."
                  effects: [{assets: -2}]
                  go: leave
          - label: Let her do the barnacles
            requires: [{item: Barnacled lump}]
            cost: 6
            text: A bath of vinegar and three pieces of gossip, and the shells drop off by themselves.
            effects: [{identify: Barnacled lump}]
            go: more
          - label: Unseal the jar yourself
            requires: [{item: Waxed jar}]
            check: research
            tiers:
              - target: 10
                success:
                  text: You cut the three seals one by one with a warm thread.
                  effects: [{identify: Waxed jar}]
                  go: more
                failure:
                  text: The jar begins to hum. She puts you both outside, and charges for the window.
                  effects: [{assets: -4}]
                  go: leave
          - label: Let her do the jar
            requires: [{item: Waxed jar}]
            cost: 10
            text: She licks the wax, says "Four hundred years," and has it open.
            effects: [{identify: Waxed jar}]
            go: more
          - label: Tell her about the sea, and go
            text: The part about the waves makes her queasy, but she begs for the rest.
            go: leave
      more:
        text: She is already eyeing your bag.
        choices:
          - label: Show her something else
            text: '"I should hope so."'
            go: table
          - label: Thank her and go
            text: She bottles the scrapings with great care.
            go: leave
      leave:
        text: Her voice follows you down the path. "Something odder next time!"
        end: {dsp: 0}

  - key: tide-clock
    title: The Clock at the Yard
    main_action: daily
    summary: Help the shipwright finish an odd invention, over several visits. Materials cost 10 each time. No boats are needed.
    danger: 1
    place: Homesail Island
    requires: [{mark: Clock finished, at_most: 0}]
    repeatable: true
    start: yard
    steps:
      yard:
        text: At the back of the yard is a heap of gears, floats and seashells. "A clock. Tells when a lost thing's due back," says Tetsu. She does not say what she is waiting for.
        effects: [{discover: Tetsu the Wright}, {discover: Tide Clock}]
        choices:
          - label: Work on the clock
            cost: 10
            check: development
            tiers:
              - target: 7
                hint: Cut a gear
                success:
                  text: One gear takes all day. Tetsu holds it to the lamp. "It'll float."
                  effects: [{progress: Tide Clock +1}]
                  go: dusk
                failure:
                  text: The mainspring leaves by way of the roof and lands in the sea. "It'll be back."
                  go: dusk
              - target: 10
                hint: Balance the floats
                success:
                  text: Twelve floats begin to breathe in time with the tide outside.
                  effects: [{progress: Tide Clock +2}]
                  go: dusk
                failure:
                  text: The mainspring leaves by way of the roof and lands in the sea. "It'll be back."
                  go: dusk
              - target: 13
                hint: Rethink the escapement
                success:
                  text: It only needed to run backwards. Tetsu lends you her own hammer.
                  effects: [{progress: Tide Clock +3}]
                  go: dusk
                failure:
                  text: The mainspring leaves by way of the roof and lands in the sea. "It'll be back."
                  go: dusk
          - label: Only watch today
            text: On the wall are the plans of a mail ship, furred with checking and rechecking.
            go: dusk
      dusk:
        text: The yard bell rings, and the lamp at the back stays lit.
        end: {dsp: 0}

  - key: raft-market
    title: The Raft Market
    main_action: trade
    summary: Once a year there is a market where no flag fires on another. Bring some 40 assets. No boats are needed.
    danger: 2
    place: Siesta Reach
    start: rafts
    steps:
      rafts:
        text: A hundred rafts are lashed together, and a Sash is grilling fish beside a Company clerk. Mogg the Pedlar has your sleeve. "Jar with a dragon's egg in it. Thirty. Today only."
        effects: [{discover: Mogg the Pedlar}]
        choices:
          - label: Haggle for the jar
            check: standard
            tiers:
              - target: 10
                hint: Buy at 20
                success:
                  text: '"The dragon''s a lie. It''s only a calm, but you won''t be sorry."'
                  effects: [{deal: 'Mogg the Pedlar: 20 → Bottled calm'}]
                  go: coal
                failure:
                  text: While you are holding out, the next customer pays full price.
                  go: coal
              - target: 14
                hint: Buy at 10
                success:
                  text: You walk away three times. Mogg weeps as he wraps it, and stops when it is wrapped. It holds no dragon, only a calm.
                  effects: [{deal: 'Mogg the Pedlar: 10 → Bottled calm'}, {dsp: 1}]
                  go: coal
                failure:
                  text: While you are holding out, the next customer pays full price.
                  go: coal
          - label: Offer him persimmons
            requires: [{item: Terrace persimmons}]
            text: 'Mogg takes a bite, and writes a ticket: "Fruit of Immortality".'
            effects: [{deal: 'Mogg the Pedlar: Terrace persimmons → 18'}]
            go: coal
          - label: Reclaim your sleeve
            text: Three rafts on, there is another Mogg.
            go: coal
      coal:
        text: At the market's edge, the last heap of charcoal is up for auction. An old woman with no eyebrows is recounting her coppers. It would keep a fire-boat lit all winter. A Company clerk murmurs, "Twenty-five if you get her out of the way."
        effects: [{discover: Granny Oki}]
        choices:
          - label: Buy her the charcoal
            cost: 20
            text: Granny Oki does not thank you. She learns your face with both hands. "If you're ever stuck in the dark, look for a fire."
            effects: [{mark: Hearth right}, {dsp: 1}]
            go: close
          - label: Talk the seller round
            check: standard
            tiers:
              - target: 14
                success:
                  text: If the fire-boats go out, you point out, this Reach is next. The seller takes the coppers.
                  effects: [{mark: Hearth right}, {dsp: 1}]
                  go: close
                failure:
                  text: The hammer falls in the middle of your speech. The old woman shoulders her empty basket.
                  go: close
          - label: Invite her to tea
            text: The tea is good. When you get back, the charcoal is gone. That winter there are eighteen fire-boats.
            effects: [{assets: 25}, {mark: Company credit}]
            go: close
      close:
        text: At sunset the lashings are cast off. Nobody uncovers a gun until the last raft is out of sight.
        end: {dsp: 2}

  - key: goat-king
    title: An Audience with the Goat King
    main_action: explore
    summary: Fetch the land register from the town hall of a deserted island. There are cliffs, so bring boats.
    danger: 2
    place: Goat Kingdom
    start: landing
    steps:
      landing:
        text: 'Two parties want the register: the Company, to dig phosphate, and the old villagers, to go home. The pier has fallen in. A row of goats is watching from the cliff top.'
        choices:
          - label: Climb the goat track
            check: standard
            tiers:
              - target: 10
                success:
                  text: You put your toes where the hooves went. On a ledge halfway up, an orange sapling has gone wild.
                  effects: [{give: Moonlight orange sapling}]
                  go: hall
                failure:
                  text: What is a road to a goat is a wall to you. One of the ropes goes slack.
                  effects: [{damage: 1D2}]
                  go: hall
          - label: Repair the cargo hoist
            check: development
            tiers:
              - target: 10
                success:
                  text: The basket rises for the first time in forty years. A goat gets in with you as of right.
                  effects: [{dsp: 1}]
                  go: hall
                failure:
                  text: You use up your spares, and spend a day going round through the thorns.
                  effects: [{assets: -8}]
                  go: hall
      hall:
        text: In the mayor's chair sits a huge goat with a bell. The archives have been eaten. The last volume is under the king.
        choices:
          - label: Petition him properly
            check: standard
            tiers:
              - target: 10
                hint: Ask for the register
                success:
                  text: You take off your hat, and then offer it. When he has finished, the king rises.
                  go: book
                failure:
                  text: Eye contact was evidently a mistake. The courtiers lower their horns, and the windows give onto the cliff.
                  effects: [{damage: 1D3}]
                  go: routed
              - target: 14
                hint: Win his confidence
                success:
                  text: After a long stare he lowers his head. The strap of the bell has grown into his neck. You cut it, and he kicks the register across.
                  effects: [{give: Goat King's bell}]
                  go: book
                failure:
                  text: Eye contact was evidently a mistake. The courtiers lower their horns, and the windows give onto the cliff.
                  effects: [{damage: 1D3}]
                  go: routed
          - label: Present persimmons
            cost: Terrace persimmons
            text: The king gets down. The dynasty has sold its records for a string of fruit.
            go: book
      book:
        text: The register shows that the seizure came one day early, and is void. The villagers can return, to an island with no doctor and no pier. If the Company gets it there will be a mine, and compensation for them all.
        choices:
          - label: Give it to the villagers
            text: Only seven go back, all of them old. The goats have kept the graves beautifully.
            effects: [{mark: Post's trust}, {dsp: 1}]
            go: done
          - label: Give it to the Company
            text: The compensation sends three children to school. Survey pegs go up in the graveyard.
            effects: [{assets: 40}, {mark: Company credit}]
            go: done
      done:
        text: When you look back from the offing, the row on the cliff has not moved.
        end: {dsp: 2, assets: 10}
      routed:
        text: From the town hall window comes the slow sound of paper being chewed.
        end: {dsp: 1}

  - key: petrel-1
    title: 'Undelivered, Part 1: The Petrel''s Mailbag'
    main_action: explore
    summary: A boat has been sighted from a mail ship lost thirty years ago. The first of three parts; your choices are remembered. Bring boats.
    danger: 2
    place: Siesta Reach
    start: weed
    steps:
      weed:
        text: '"Not so much as a nail has ever come back from the Petrel," said Postmistress Tomoe. Now her jolly boat lies in the middle of a meadow of weed. Under the weed, sunken timbers slowly turn.'
        effects: [{mark: Petrel's trail}, {discover: Postmistress Tomoe}]
        choices:
          - label: Row in through the weed
            check: standard
            tiers:
              - target: 10
                success:
                  text: You time the turning of the timbers, and get a hand on her gunwale.
                  effects: [{dsp: 1}]
                  go: boat
                failure:
                  text: A timber rolls over and splits a boat from below. The survivors crawl into the jolly boat.
                  effects: [{damage: 1D2}]
                  go: boat
          - label: Fire a line and winch her out
            cost: 12
            text: Six lines are ruined. The seventh holds.
            go: boat
      boat:
        text: The bag holds forty letters from the crew to their families. Each is a farewell, in a steady hand. At the bottom is the ship's log, soaked into a brick.
        choices:
          - label: Part the pages one by one
            check: research
            tiers:
              - target: 10
                success:
                  text: You can read even the courses in the margin. A pearl between the leaves is labelled "Postage".
                  effects: [{give: Black pearl}, {dsp: 1}]
                  go: log
                failure:
                  text: The pages go to porridge, all but the last.
                  go: log
          - label: Open only the last page
            text: You ease up the back cover.
            go: log
      log:
        text: '"With the consent of all hands, we steer into the dark. Isana." It was no accident. If the loss was wilful, forty families lose their pensions. But for thirty years they have not known why nobody came home. Deliver the letters, and everything comes out.'
        effects: [{discover: Captain Isana}]
        choices:
          - label: Deliver the letters and the log
            text: The postmistress walks to all forty doors herself. Some thank her in tears, and some shut her out. The pensions stop next month.
            effects: [{mark: Fate of the log +1}, {mark: Post's trust +2}]
            go: done
          - label: Burn it all
            text: Forty letters burn well. You report that the boat was empty. The postmistress looks at the ash on your cuff and says, "I see."
            effects: [{mark: Fate of the log +2}, {dsp: 1}]
            go: done
          - label: Sell it to the Company, on terms
            text: Quill agrees to go on paying the pensions, and locks the bag in his safe. "We shall recover the sum from the captain's next of kin alone."
            effects: [{mark: Fate of the log +3}, {mark: Company credit +2}, {assets: 45}]
            go: done
      done:
        text: The jolly boat's painter did not part. It was untied, and the kinks in it are fresh.
        end: {dsp: 2, assets: 10}

  - key: petrel-2
    title: 'Undelivered, Part 2: The Captain''s Daughter'
    main_action: combat
    summary: Take a parcel into the blockaded strait. The second of three parts. There may be a battle, so bring several boats.
    danger: 3
    place: Sawtooth Strait
    requires: [{mark: Petrel's trail, at_least: 1}]
    start: open
    steps:
      open:
        text: The tide has brought a parcel for "Akane, aged nine". The daughter of the Petrel's captain is now chief of the Red Sashes, and Commodore Harrow has stopped the mouth of her strait.
        effects: [{mark: Petrel's trail}, {discover: Commodore Harrow}]
        branches:
          - requires: [{mark: Fate of the log, at_least: 3}]
            go: sold
          - requires: [{mark: Fate of the log, at_least: 2}]
            go: burned
          - requires: [{mark: Fate of the log, at_least: 1}]
            go: told
        go: strait
      sold:
        text: The commodore salutes. "Thanks to the log you sold, I hold a warrant for forty pensions." The purse that she calls an advance is heavy.
        effects: [{assets: 15}]
        go: strait
      burned:
        text: As you left, an old woman who lives on her pension brought you rice balls. "No letter from my man, then?" On the wrapper she has written the strait's tides.
        effects: [{mark: Fair wind +2}]
        go: strait
      told:
        text: Eleven of the families who lost their pensions have fled to the strait. One of them comes out to pilot you. "I don't forgive you. But I'm glad I read it."
        effects: [{mark: Fair wind +2}]
        go: strait
      strait:
        text: Seeing the mail flag, the commodore lets you by. But among the rocks are sentry guns that do not read flags.
        choices:
          - label: Look for the guns' blind side
            check: scouting
            tiers:
              - target: 21
                success:
                  text: The rocks with washing on them are the batteries. You thread your way behind.
                  effects: [{dsp: 1}]
                  go: cove
                failure:
                  text: What you took for the blind side is where they practise.
                  effects: [{damage: 1D4}]
                  go: cove
          - label: Go in under fire
            check: defence
            tiers:
              - target: 21
                success:
                  text: Scrap iron rattles off the side. You do not reply, and the gunners falter.
                  go: cove
                failure:
                  text: Nails and bits of saucepan sweep the leading boat.
                  effects: [{damage: 1D6}]
                  go: cove
          - label: Call in the Sashes' debt
            requires: [{mark: Sashes' thanks}]
            text: You give your name, and a sash waves from the rocks.
            go: cove
      cove:
        text: The parcel is a pair of child's mittens. The label is in her father's hand, and the ink is new. "He's alive?" As Akane's voice cracks, a whistle sounds. The commodore has followed your wake. "Give me the chief, and the village's debts are cancelled. My brother died of what she took from his ship."
        effects: [{discover: Akane of the Sashes}]
        choices:
          - label: Stand with Akane
            text: You haul down the mail flag. The commodore begins to read out the bill.
            effects: [{mark: Company credit -2}]
            go: bailiffs
          - label: Stand with the commodore
            text: Akane only nods. But her young crews will not give her up, and run out their boats.
            effects: [{mark: Sashes' thanks -2}]
            go: raiders
          - label: Ask for time to fetch the real debtor
            check: standard
            tiers:
              - target: 29
                success:
                  text: If he is alive, the debt was never his daughter's. The commodore reads the clause twice, and has the guns covered.
                  effects: [{dsp: 1}]
                  go: free
                failure:
                  text: '"My brother was given no time." The first shell is for whoever stands between.'
                  effects: [{damage: 1D4}]
                  go: bailiffs
      bailiffs:
        text: The grey launches line up across the cove.
        battle: {foe: Company Bailiffs, won: free}
      raiders:
        text: The longboats come on. All the rowers are young.
        battle: {foe: Sash Raiders, won: gaol}
      free:
        text: The launches go, and the village's debts remain. Akane stuffs the mittens into her coat. "If you're going into the dark, I'm coming. There's someone I have to hit."
        effects: [{mark: Akane's fate +1}, {mark: Sashes' thanks +2}]
        end: {dsp: 3, assets: 20}
      gaol:
        text: The bonds are burned on the beach, and the village is free. In irons, Akane holds out one mitten. "Give him that. Tell him it's too small."
        effects: [{mark: Akane's fate +2}, {mark: Company credit +2}]
        end: {dsp: 3, assets: 55}

  - key: parasol
    title: The Heart of the Parasol
    main_action: explore
    summary: The tree that covers an island has begun to wither. Go inside and learn why. Craft will help. Bring boats.
    danger: 3
    place: Parasol Island
    start: roots
    steps:
      roots:
        text: Dead leaves the size of sails are falling on the sea. Put an ear to the trunk, and its pulse is skipping beats. At the way in, between two roots, an iron crab is whetting its claws.
        choices:
          - label: Study the crab's routine
            check: research
            tiers:
              - target: 21
                success:
                  text: It takes anything that smells of oil for a colleague. You all walk in dripping.
                  effects: [{dsp: 1}]
                  go: heart
                failure:
                  text: It has been studying you, too.
                  go: crab
          - label: Climb the outside
            check: standard
            tiers:
              - target: 21
                success:
                  text: You cross a lake in the branches and descend by a knothole. An old ship was afloat on the lake.
                  effects: [{table: Wreck's hold}]
                  go: heart
                failure:
                  text: A piece of bark as big as a house comes away with people on it.
                  effects: [{damage: 1D6}]
                  go: heart
          - label: Fire on the crab
            text: Every bird in the forest goes up at the sound.
            go: crab
      crab:
        text: The crab produces a tape and starts measuring your leading boat.
        battle: {foe: Iron Crab, won: heart}
      heart:
        text: At the core, a bronze pump is turning sea into fresh water. One small gear drives it all, on a shaft about to snap. That gear is worth a fortune. Without it, the tree has ten years.
        choices:
          - label: Make a new shaft
            check: development
            tiers:
              - target: 21
                hint: Splint it
                success:
                  text: The pulse steadies. By way of thanks, the crabs strip and polish your flagship's guns.
                  effects: [{refit: flagship power+8}]
                  go: green
                failure:
                  text: The shaft kicks, and the water bursts out. The crabs push past you, and one wedges its own leg in the works.
                  effects: [{damage: 1D4}]
                  go: brown
              - target: 29
                hint: Forge it anew
                success:
                  text: It will last a thousand years. The crabs present you with their spare gear, and polish your guns as well.
                  effects: [{refit: flagship power+8}, {give: Ceaseless gear}, {dsp: 1}]
                  go: green
                failure:
                  text: The shaft kicks, and the water bursts out. The crabs push past you, and one wedges its own leg in the works.
                  effects: [{damage: 1D4}]
                  go: brown
          - label: Give it your spare propeller shaft
            cost: 35
            text: It fits as though made for the place.
            go: green
          - label: Take the gear
            text: It goes on turning in your hand. Behind you, the sounds stop one by one.
            effects: [{give: Ceaseless gear}, {assets: 20}]
            go: brown
      green:
        text: As you leave, one green leaf settles on the deck. It makes a good awning.
        end: {dsp: 3}
      brown:
        text: Through a hole in the parasol, rain is falling on the forest for the first time. The animals stand looking up.
        end: {dsp: 2}

  - key: rice-convoy
    title: The Rice Convoy
    main_action: combat
    summary: See three rice ships through the strait by night. You can take the job ten times. Bring several boats.
    danger: 3
    place: Sawtooth Strait
    requires: [{mark: Convoys sailed, at_most: 9}]
    repeatable: true
    start: lights
    steps:
      lights:
        text: There are two sets of harbour lights ahead, and only one harbour. The rice skippers are watching nothing but your stern lamp.
        effects: [{mark: Convoys sailed}]
        choices:
          - label: Tell the lights apart
            check: scouting
            tiers:
              - target: 21
                hint: Avoid the false one
                success:
                  text: The lights to starboard rise and fall with the swell. Harbours do not.
                  effects: [{assets: 15}]
                  go: straggler
                failure:
                  text: The harbour that you chose puts out oars and comes toward you.
                  effects: [{damage: 1D4}]
                  go: fight
              - target: 29
                hint: Find the wreckers' store too
                success:
                  text: Behind the false lights, their plunder is stacked unguarded.
                  effects: [{table: Wreck's hold}, {assets: 15}, {dsp: 1}]
                  go: straggler
                failure:
                  text: The harbour that you chose puts out oars and comes toward you.
                  effects: [{damage: 1D4}]
                  go: fight
          - label: Drop a shell short of each
            check: attack
            tiers:
              - target: 210
                success:
                  text: One lot swears, and the other goes out. You steer for the swearing.
                  effects: [{assets: 10}]
                  go: straggler
                failure:
                  text: The shots go wide, and the flash shows them where you are.
                  effects: [{damage: 1D4}]
                  go: fight
      fight:
        text: Three lanterns fan out across the channel.
        battle: {foe: False Lamps, won: short}
      straggler:
        text: The last rice ship has touched. The tide turns in half an hour.
        choices:
          - label: Haul her off
            check: standard
            tiers:
              - target: 21
                success:
                  text: The hawser sings, and she floats without spilling a grain.
                  go: full
                failure:
                  text: The hawser parts and scythes the deck. The rocks begin to saw.
                  effects: [{damage: 1D6}]
                  go: short
          - label: Take off her people and go
            text: Her skipper listens to her break up without turning round.
            go: short
      full:
        text: Three shiploads of rice come ashore at dawn. You get the first bowl.
        end: {dsp: 1, assets: 20}
      short:
        text: Not all the rice arrives. This month's gruel will be thinner.
        end: {dsp: 0, assets: 5}

  - key: hush
    title: The Singer's Voice
    main_action: explore
    summary: A singer has lost her voice to an island, and wants it back. For a grown fleet, with plenty of boats.
    danger: 4
    place: Hush Island
    start: beach
    steps:
      beach:
        text: Everyone lands with a rag between their teeth. All along the beach, the shells start whispering. Help. Over here. Mother. The voice you want should be singing a boat song.
        choices:
          - label: Listen for the song
            check: standard
            tiers:
              - target: 40
                success:
                  text: Under ten thousand voices is one that sounds happy. It is coming from the cave.
                  effects: [{dsp: 1}]
                  go: cave
                failure:
                  text: A sailor hears his dead brother, and answers. Those who run to stop him cry out too. The drag marks lead to a cave.
                  effects: [{damage: 2D4}]
                  go: cave
          - label: Study how the shells grow
            check: research
            tiers:
              - target: 40
                success:
                  text: The better the voice, the bigger the shell. You follow the sizes to a cave.
                  effects: [{give: Shell with a voice}, {dsp: 1}]
                  go: cave
                failure:
                  text: A specimen closes on a finger. At one yelp, the whole beach opens. You run for a cave.
                  effects: [{damage: 2D4}]
                  go: cave
      cave:
        text: A shell the size of a boat is singing, and all those around it have shut their mouths to listen. Since this song began, the island has not lured a single ship.
        choices:
          - label: Take the voice
            text: You tip the voice, no bigger than a pearl, into a bottle. The song stops. On the beach, boats are being launched.
            go: boats
          - label: Teach the shells another song
            check: standard
            tiers:
              - target: 56
                success:
                  text: From casks and rigging you build a harp for the wind to play. The shells attend to it, and let the voice go.
                  effects: [{dsp: 2}]
                  go: sung
                failure:
                  text: They do not care for it. You grab the voice and run.
                  effects: [{mark: Lost voice -4}]
                  go: boats
          - label: Leave the voice where it is
            text: You hear the song to the end, and go.
            go: silent
      boats:
        text: Empty boats come after you, shouting "Cease fire" in your voice.
        battle: {foe: Echo Boats, won: sung}
      sung:
        text: The singer drains the bottle and says, "Oh." Nobody goes home until morning.
        end: {dsp: 3, assets: 60}
      silent:
        text: 'When you have explained, the singer''s slate stays blank for a long time. Then one line: "Was I in tune?"'
        end: {dsp: 4}

  - key: festival-eve
    title: The Day Before the Festival
    main_action: audience
    summary: The invitation is for tomorrow, a hundred years ago. Call on the headman. It takes high culture, but no boats.
    danger: 4
    place: Yesterday Island
    start: square
    steps:
      square:
        text: The invitation came from a girl with a loose tooth. "It's today for the thirty-six-thousandth time. The headman stopped the clock, because tomorrow those warships open fire." In the square, everyone is happily hanging lanterns.
        effects: [{discover: Asu}]
        choices:
          - label: Tell the warships that their war is over
            check: standard
            tiers:
              - target: 40
                success:
                  text: Their admiral looks for a long time at a chart without his country on it. "Then we might attend the festival?"
                  effects: [{dsp: 2}]
                  go: safe
                failure:
                  text: You are fined as a spy. By morning they have forgotten even that.
                  effects: [{assets: -30}]
                  go: tower
          - label: Decipher the fleet's orders
            check: research
            tiers:
              - target: 40
                success:
                  text: The cipher was off by one letter. It is not "shell the island" but "salute the island".
                  effects: [{dsp: 2}]
                  go: safe
                failure:
                  text: The copy, which cost a good bribe, goes blank at midnight.
                  effects: [{assets: -30}]
                  go: tower
      safe:
        text: The headman hears the news with the pendulum in his arms. "Even so. The doctor gave my wife until the festival." Below the window she is laughing, and shaping rice cakes.
        choices:
          - label: Ask him to let go
            check: standard
            tiers:
              - target: 40
                success:
                  text: His wife comes up the stairs. "I've always known, dear. I should like to see the festival."
                  go: morning
                failure:
                  text: He shakes his head, and bars the tower door.
                  go: tower
          - label: Let him keep his day
            text: He bows low, and gives you the festival fund that he will never need.
            effects: [{assets: 50}]
            go: tower
      tower:
        text: The clock stays stopped. Asu is waiting on the pier. "Then take just me. Only, Mother will have to look for me every morning."
        choices:
          - label: Take her with you
            text: As the island drops astern, the tooth comes out. She holds it tight, and howls. The postmistress will take her in.
            effects: [{mark: Post's trust}]
            go: eve
          - label: Promise to come again
            text: '"All right. I''ll expect you today."'
            go: eve
      morning:
        text: Morning comes. It rains a little, the rice cakes are hard, and everyone says it was the best festival ever. If the island goes back to the day before, it will be for the pleasure of looking forward.
        effects: [{give: Almanac of migrations}]
        end: {dsp: 3, assets: 50}
      eve:
        text: Astern, the drums begin rehearsing again.
        end: {dsp: 1}

  - key: ember-run
    title: Carrying the Fire
    main_action: combat
    summary: Carry fire to a boat that has gone out. The worst of all waters, and you can take the job ten times. It takes a great fleet and many boats.
    danger: 5
    place: Inkwater
    requires: [{mark: Fires carried, at_most: 9}]
    repeatable: true
    start: edge
    steps:
      edge:
        text: There is a gap in the line of fire-boats, and the dark is lolling through it like a tongue. Granny Oki hands you the fire pot. "They'll come for it. They're cold, that's all."
        effects: [{discover: Granny Oki}, {mark: Fires carried}]
        choices:
          - label: Hide the fire and watch for missing stars
            check: scouting
            tiers:
              - target: 66
                success:
                  text: Three stars go out and come back. You cross the squadron's wake without breathing.
                  effects: [{dsp: 1}]
                  go: boat
                failure:
                  text: All the stars go out. There is a ship's side overhead.
                  effects: [{damage: 2D6}]
                  go: fight
          - label: Set decoy lamps adrift
            cost: fuel 10
            check: standard
            tiers:
              - target: 66
                success:
                  text: Black shapes gather tenderly round a hundred paper lamps, and you slip by.
                  go: boat
                failure:
                  text: They know real fire when they feel it.
                  effects: [{damage: 2D6}]
                  go: fight
          - label: Hold it high and force a way
            text: All through the dark, bows swing toward you.
            go: fight
      fight:
        text: There is gunfire, but no flash.
        battle: {foe: Unlit Squadron, won: boat}
      boat:
        text: The keeper sits with his arms round the cold hearth, still breathing. The charcoal has soaked up the dark and will not catch.
        choices:
          - label: Light the hearth
            check: standard
            tiers:
              - target: 66
                hint: Get it burning
                success:
                  text: You use everyone's coat for kindling. The flame stands up, and the dark falls back a league.
                  go: lit
                failure:
                  text: The pot goes out. The roll call home is shorter than the one going.
                  effects: [{damage: 3D6}]
                  go: cold
              - target: 92
                hint: Drive the dark back
                success:
                  text: A pillar of fire goes up, and where the dark was, forgotten things are bobbing.
                  effects: [{table: Unclaimed shelf}, {dsp: 1}]
                  go: lit
                failure:
                  text: The pot goes out. The roll call home is shorter than the one going.
                  effects: [{damage: 3D6}]
                  go: cold
          - label: Just bring the keeper home
            text: You loosen his fingers from the hearth one at a time.
            go: cold
      lit:
        text: The line is whole. From boat to boat goes the sound of beaten saucepans.
        effects: [{mark: Hearth right}]
        end: {dsp: 2, assets: 60}
      cold:
        text: In silence, the keepers move the whole line one league back.
        end: {dsp: 0}

  - key: petrel-3
    title: 'Undelivered, Part 3: To Be Called For'
    main_action: explore
    summary: Follow the Petrel to the bottom of the dark. The last of three parts, and you have one try. Wait until the fleet is great, and bring many boats.
    danger: 5
    place: Poste Restante
    requires: [{mark: Petrel's trail, at_least: 2}]
    start: dark
    steps:
      dark:
        text: The last fire-boat is astern. Your only guide is a file of parcels drifting out of the dark. You are sailing up the returning tide.
        effects: [{mark: Petrel's trail}]
        choices:
          - label: Follow the parcels
            check: standard
            tiers:
              - target: 66
                success:
                  text: Lying in the bows, you count them by touch. At the nine hundredth there is a light.
                  effects: [{dsp: 1}]
                  go: gate
                failure:
                  text: You lose the line. By the time you find it, the boats on the tow are riding higher.
                  effects: [{damage: 3D6}]
                  go: gate
          - label: Borrow fire from the keepers
            requires: [{mark: Hearth right}]
            check: standard
            tiers:
              - target: 40
                success:
                  text: Granny Oki's ember opens a narrow corridor in the dark.
                  effects: [{give: Undying ember}]
                  go: gate
                failure:
                  text: Those who shield the ember are the first that the dark takes.
                  effects: [{damage: 2D6}]
                  go: gate
      gate:
        text: Before an island of shelves stands a giant made of anchors. Its chains grind out a word. "ADDRESSEE?"
        choices:
          - label: Say that you carry for the Post
            requires: [{mark: Post's trust, at_least: 3}]
            check: standard
            tiers:
              - target: 40
                success:
                  text: You list your deliveries. The giant nods at each, and stands aside.
                  go: office
                failure:
                  text: You get one name wrong.
                  go: fight
          - label: Declare what you have lost
            check: standard
            tiers:
              - target: 66
                success:
                  text: You name all that you have left in the sea. It takes a long time. The giant hears you out.
                  effects: [{dsp: 1}]
                  go: office
                failure:
                  text: '"INCOMPLETE."'
                  go: fight
      fight:
        text: Three thousand anchors raise an arm.
        battle: {foe: Doorkeeper, won: office}
      office:
        text: The Petrel has become a sorting office. Of the forty, only the captain is left. "When forgotten things pile up, they turn to dark. Send one home, and the dark is that much less. Someone has to." His pen does not stop. "Did the letters arrive?"
        effects: [{discover: Captain Isana}]
        branches:
          - requires: [{mark: Fate of the log, at_least: 2}]
            go: withheld
          - requires: [{mark: Fate of the log, at_least: 1}]
            go: arrived
        go: unsent
      arrived:
        text: You say that they did. He calls thirty-nine names, and tells them, "Delivered." Between the shelves, the dark visibly thins.
        effects: [{dsp: 1}]
        go: kin
      withheld:
        text: You tell him what you did with the bag. "And so they all ate." He does not reproach you. From a drawer he takes forty copies. "Some day, when you judge it right."
        effects: [{mark: Post's trust}]
        go: kin
      unsent:
        text: The bag is still somewhere in Siesta Reach. "Late, then," he says. "That's a first."
        go: kin
      kin:
        text: At the end of the desk is a stack of letters that get no further than the name. It is always the same name.
        branches:
          - requires: [{mark: Akane's fate, at_least: 2}]
            go: mitten
          - requires: [{mark: Akane's fate, at_least: 1}]
            go: daughter
        go: alone
      daughter:
        text: Akane comes up from your hold and hits her father once. Then, for a long time, she does not let go of his sleeve.
        go: choose
      mitten:
        text: You give him the mitten, and tell him where she is. For the first time in thirty years, the pen stops.
        go: choose
      alone:
        text: He asks whether she is well. You have to say that you do not know.
        go: choose
      choose:
        text: His hand shakes. He has not long. If you take him home, there is nobody to sort.
        choices:
          - label: Take him home
            text: He ties the last label to his own collar, and writes his daughter's name on it.
            go: home
          - label: Leave him, and carry his letter
            text: You wait three days for him to finish. It is two lines long.
            go: letter
          - label: Let Akane take the pen
            requires: [{mark: Akane's fate, at_least: 1}, {mark: Akane's fate, at_most: 1}]
            text: '"No bailiffs here. I''ll bring the whole village." Her father starts by showing her how to tie a label.'
            effects: [{mark: Sashes' thanks +2}]
            go: heirs
          - label: Relieve him with volunteers
            cost: people 20
            text: Twenty step forward. You promise them a relief every year.
            effects: [{mark: Post's trust +3}]
            go: relief
      home:
        text: He takes his debts back from his daughter, and lives until spring. The tide will go on until what he labelled runs out. The keepers have begun asking for more charcoal.
        effects: [{give: Petrel's postmark}]
        end: {dsp: 6, assets: 150}
      letter:
        text: Akane reads the two lines, and never tells anyone what they say. Things still come in each morning. The writing on the labels is getting larger, and slower.
        effects: [{give: Petrel's postmark}]
        end: {dsp: 6, assets: 150}
      heirs:
        text: A month later, the labels on the beach are in a dreadful scrawl. In the corner of each, a careful hand has corrected the spelling.
        effects: [{give: Petrel's postmark}]
        end: {dsp: 6, assets: 150}
      relief:
        text: On the pier, Gonza reports to his captain, thirty years late. The Post has a new branch. The labels now come in twenty hands, and you know every one.
        effects: [{give: Petrel's postmark}]
        end: {dsp: 7, assets: 150}

encounters:
  - key: buoy-notes
    title: Notes on the Buoy
    rows: [0]
    start: meet
    steps:
      meet:
        text: Hundreds of notes are tied to the bell cage. The newest is in your own handwriting, and dated next month.
        choices:
          - label: Make out the blurred words
            check: research
            tiers:
              - target: 21
                success:
                  text: '"The left cask." Two are tangled in the chain, and the left one holds coin. You must remember to come and write that.'
                  effects: [{assets: 22}, {dsp: 1}]
                  go: end
                failure:
                  text: It seems to say "the right cask". The right cask is a mine.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Leave it unread
            text: At least you seem to last until next month.
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-chain
    title: The Broken Chain
    rows: [0]
    start: meet
    steps:
      meet:
        text: The buoy's chain runs taut into the deep. It is supposed to be broken, but something is pulling.
        choices:
          - label: Wind it in
            check: development
            tiers:
              - target: 21
                success:
                  text: Up comes the after half of a ship, which has been dragged about for years.
                  effects: [{table: Wreck's hold}, {dsp: 1}]
                  go: end
                failure:
                  text: The other end is winding too, and has the better winch.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Give it two tugs
            text: Two tugs come back. Nobody proposes a third.
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-hermit
    title: The Lodger
    rows: [0]
    start: meet
    steps:
      meet:
        text: A man lives on the buoy. He was wrecked nine years ago, and makes a living giving directions to his rescuers.
        choices:
          - label: Buy directions
            cost: 55
            text: He hands you a sheet inked black all over. "You'll know it when you get there."
            effects: [{give: Blacked-out chart}]
            go: end
          - label: Persuade him to go home
            check: standard
            tiers:
              - target: 21
                success:
                  text: You mention that his wife still checks the beach each morning. He begins to shave.
                  effects: [{mark: Post's trust}, {dsp: 1}]
                  go: end
                failure:
                  text: '"Which of us is lost?" You have no answer, and he charges for the consultation.'
                  effects: [{assets: -10}]
                  go: end
      end:
        end: {dsp: 0}

  - key: buoy-crossroads
    title: Four Seas
    rows: [0]
    start: meet
    steps:
      meet:
        text: North of the buoy it is snowing, and south it is sunset. East is a gale, and west is night. Cargo is adrift in all four.
        choices:
          - label: Work along the seams
            check: standard
            tiers:
              - target: 21
                hint: Into the sunset
                success:
                  text: With snow on one rail, you pick up a warm cask.
                  effects: [{give: Volcano rum}]
                  go: end
                failure:
                  text: The bell rings, and the seas change places. Your boats are on the gale side.
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: Into the night
                success:
                  text: You pick the darkness out of the net, and a pearl is left.
                  effects: [{give: Black pearl}, {dsp: 1}]
                  go: end
                failure:
                  text: The bell rings, and the seas change places. Your boats are on the gale side.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Hold on to the buoy and wait
            text: You get sunburnt on one cheek.
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-truce
    title: Lost Together
    rows: [0]
    start: meet
    steps:
      meet:
        text: A Company launch and a Sash longboat are tied to the same buoy. One has water and the other a compass. They have not spoken for three days.
        choices:
          - label: Go between them
            check: standard
            tiers:
              - target: 21
                success:
                  text: They leave side by side. In sight of port, one will count to a hundred before giving chase.
                  effects: [{mark: Company credit}, {mark: Sashes' thanks}, {dsp: 1}]
                  go: end
                failure:
                  text: Agreeing on something at last, both fire on you.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Leave them some water
            text: You float the cask exactly halfway between them.
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-bell
    title: The Silent Bell
    rows: [0]
    start: meet
    steps:
      meet:
        text: The bell has lost its clapper. Out in the fog, ships that steered by it are hooting to one another.
        choices:
          - label: Forge a new clapper
            check: development
            tiers:
              - target: 21
                success:
                  text: At the first stroke seven ships appear, two of a very old pattern. So are the coins they thank you with.
                  effects: [{assets: 25}, {dsp: 1}]
                  go: end
                failure:
                  text: Under a swinging bell is no place to work.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Beat a saucepan until morning
            text: The ships get through. The cook is not speaking to you.
            go: end
      end:
        end: {dsp: 0}

  - key: ink-names
    title: The Nameless Ship
    rows: [1]
    start: meet
    steps:
      meet:
        text: Something nudges alongside in the dark. By touch, it is a ship. Her nameboard is worn almost too smooth for fingers.
        choices:
          - label: Work out her name and call it
            check: research
            tiers:
              - target: 66
                success:
                  text: As you say it, her portholes light. She leaves you one crate, and makes straight for home.
                  effects: [{table: Unclaimed shelf}, {dsp: 1}]
                  go: end
                failure:
                  text: It is the wrong name. The ship that owns it comes from below.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Fend her off
            text: She does not resist. She is used to it.
            go: end
      end:
        end: {dsp: 0}

  - key: ink-squadron
    title: Stars Going Out
    rows: [1, 13]
    start: meet
    steps:
      meet:
        text: Someone has lit a pipe. Along the horizon, the stars are going out in order.
        choices:
          - label: Put out everything, even the boilers
            check: standard
            tiers:
              - target: 66
                success:
                  text: In a cooling ship, you listen to the squadron pass.
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: They spot the luminous hands of somebody's watch.
                  go: fight
          - label: Light every lamp and fight
            text: None of the ships in your beams has a window.
            go: fight
      fight:
        text: Soot-black bows rush at the light.
        battle: {foe: Unlit Squadron, won: won}
      won:
        text: Where they were, gold candlesticks are floating. They seem to have been collecting them.
        end: {dsp: 1, assets: 50}
      end:
        end: {dsp: 0}

  - key: ink-fireboat
    title: A Fire-Boat Adrift
    rows: [1]
    start: meet
    steps:
      meet:
        text: A fire-boat has lost her anchor and is drifting into the dark. The boy who keeps her is burning her planks.
        choices:
          - label: Go after her
            check: standard
            tiers:
              - target: 66
                success:
                  text: You save the hearth, the boy and three planks. The fire is still in.
                  effects: [{mark: Hearth right}, {assets: 40}, {dsp: 2}]
                  go: end
                failure:
                  text: At some point, the light you were chasing became something else.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Float some coal down to him
            cost: fuel 15
            text: Far off the fire grows, and begins creeping back toward the line.
            effects: [{mark: Hearth right}]
            go: end
          - label: Watch it go
            text: It stays in sight longer than you expected.
            go: end
      end:
        end: {dsp: 0}

  - key: ink-roll
    title: Roll Call
    rows: [1]
    start: meet
    steps:
      meet:
        text: The roll call comes out right, but some lines of the muster book are blank. There are coats on the bunks that nobody recognises.
        choices:
          - label: Have everyone try to remember
            check: standard
            tiers:
              - target: 66
                success:
                  text: A snore, a debt, a bad song. At each, a wet hand takes hold of the rail. Some who climb up are from other ships.
                  effects: [{people: 12}, {dsp: 2}]
                  go: end
                failure:
                  text: The names of those who were trying fade as well.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Leave at full speed
            text: Nobody grieves. That is the worst of it.
            effects: [{people: -6}]
            go: end
      end:
        end: {dsp: 0}

  - key: ink-cut
    title: The Hem of Night
    rows: [1]
    start: meet
    steps:
      meet:
        text: The dark has snagged on your mast and torn like cloth. Through the rip it is daytime.
        choices:
          - label: Make shears that will cut it
            check: development
            tiers:
              - target: 66
                hint: Take a piece
                success:
                  text: With blades ground from a mirror, you cut a piece the size of a blanket.
                  effects: [{give: Offcut of night}, {dsp: 1}]
                  go: end
                failure:
                  text: It unravels and winds back, with whoever was holding it.
                  effects: [{damage: 3D6}]
                  go: end
              - target: 92
                hint: Take a bolt
                success:
                  text: You cut and cut. There is a strip of day in that sea still.
                  effects: [{give: Offcut of night x2}, {dsp: 2}]
                  go: end
                failure:
                  text: It unravels and winds back, with whoever was holding it.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Rest in the patch of sun
            text: Everyone gets five minutes.
            go: end
      end:
        end: {dsp: 0}

  - key: ink-whale
    title: The Whale with the Town
    rows: [1]
    start: meet
    steps:
      meet:
        text: A glowing whale goes by with a whole forgotten port on its back. It has begun drawing breath to dive.
        choices:
          - label: Get into the town before it dives
            check: standard
            tiers:
              - target: 66
                success:
                  text: You run down the high street with the customs safe. Behind you, the town goes quietly under.
                  effects: [{give: Pirate's strongbox}, {dsp: 1}]
                  go: end
                failure:
                  text: The lanes are confusing.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Write down the town's name
            text: You copy it from the station sign. One window lights.
            go: end
      end:
        end: {dsp: 0}

  - key: hush-bell
    title: The Muffled Camp
    rows: [2]
    start: meet
    steps:
      meet:
        text: An earlier party's camp. Pots and boots are wrapped in wool. The diary ends, "I think I am going to sneeze."
        choices:
          - label: Carry off their stores in silence
            check: standard
            tiers:
              - target: 40
                success:
                  text: Three trips on tiptoe. Once well offshore, everybody coughs.
                  effects: [{table: Wreck's hold}, {assets: 20}, {dsp: 1}]
                  go: end
                failure:
                  text: The wool is very dusty.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Take only the diary
            text: There is an address inside the cover. You tear out the last page.
            go: end
      end:
        end: {dsp: 0}

  - key: hush-mother
    title: A Mother's Voice
    rows: [2]
    start: meet
    steps:
      meet:
        text: An apprentice stops dead. A shell at the foot of the cliff is calling her in her drowned mother's voice. It is the real one, and the last there is.
        choices:
          - label: Climb down for it
            check: standard
            tiers:
              - target: 40
                success:
                  text: She listens for one night, and gives it to you in the morning. "I know it by heart now."
                  effects: [{give: Shell with a voice}, {dsp: 1}]
                  go: end
                failure:
                  text: At the bottom lie the others who were called.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Cover her ears and lead her away
            text: She fights, and leaves tooth marks in your hand. She does not make a sound.
            go: end
      end:
        end: {dsp: 0}

  - key: hush-boats
    title: Orders from Nowhere
    rows: [2]
    start: meet
    steps:
      meet:
        text: '"Weigh anchor," says your voice, from the cove. The hands start to obey. Empty dugouts are sliding out.'
        choices:
          - label: Run the fleet by flags alone
            check: standard
            tiers:
              - target: 40
                success:
                  text: With nothing to imitate, the dugouts drift about, at a loss.
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: Someone misreads a flag, and shouts to ask.
                  go: fight
          - label: Drown them out with gunfire
            text: The gunfire comes back too.
            go: fight
      fight:
        text: They charge, with your own cheer.
        battle: {foe: Echo Boats, won: won}
      won:
        text: Their owners' rings spill from the split hulls.
        end: {dsp: 1, assets: 35}
      end:
        end: {dsp: 0}

  - key: hush-monks
    title: The Silent Order
    rows: [2]
    start: meet
    steps:
      meet:
        text: 'There is a monastery, for people who came to be rid of their voices. The abbot shows you a slate: "Guests who sit three days in silence receive a gift."'
        choices:
          - label: Sit
            check: standard
            tiers:
              - target: 40
                success:
                  text: On the third day you can hear the snow settle. The abbot gives you a much older slate.
                  effects: [{give: Tablet of the sunken city}, {dsp: 1}]
                  go: end
                failure:
                  text: On the second night you talk in your sleep.
                  effects: [{mark: Lost voice -4}, {assets: -15}]
                  go: end
          - label: Bow and withdraw
            text: He turns the slate over. The other side says "Wise", and is well worn.
            go: end
      end:
        end: {dsp: 0}

  - key: hush-pearl
    title: Scream Pearls
    rows: [2]
    start: meet
    steps:
      meet:
        text: The shells make pearls of the screams they swallow. There are big ones in the shallows. Open a shell, and the scream comes out too.
        choices:
          - label: Build a box to deaden the sound
            check: development
            tiers:
              - target: 40
                hint: Open one
                success:
                  text: The box trembles slightly, and two black beads roll out.
                  effects: [{give: Black pearl x2}, {dsp: 1}]
                  go: end
                failure:
                  text: It leaks at the hinge. Every shell on the island joins in.
                  effects: [{damage: 2D6}]
                  go: end
              - target: 56
                hint: Open the biggest
                success:
                  text: The box shakes for two hours. You decide not to wonder what happened.
                  effects: [{give: Black pearl x4}, {dsp: 1}]
                  go: end
                failure:
                  text: It leaks at the hinge. Every shell on the island joins in.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Let them lie
            text: The shallows are very beautiful.
            go: end
      end:
        end: {dsp: 0}

  - key: hush-tide
    title: The Closing Cove
    rows: [2]
    start: meet
    steps:
      meet:
        text: The two sides of your anchorage are nearer than they were. The white cliffs have growth rings.
        choices:
          - label: Find the muscle and prod it
            check: research
            tiers:
              - target: 40
                success:
                  text: The cove yawns, and coughs up a ship that it was saving.
                  effects: [{table: Wreck's hold}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: You have found where it is ticklish.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Cut the cable and run
            text: It gets only the anchor and the ensign staff.
            effects: [{assets: -12}]
            go: end
      end:
        end: {dsp: 0}

  - key: saw-toll
    title: The Toll
    rows: [3]
    start: meet
    steps:
      meet:
        text: Three longboats dart from the rocks. "Rice, coin or lead?" The young man's stomach growls as he says it.
        choices:
          - label: Pay
            cost: 12
            text: For a receipt you get a scrap of red cloth.
            go: end
          - label: Mention that they owe you
            requires: [{mark: Sashes' thanks}]
            text: He turns as red as his sash, and pilots you to the far end.
            go: end
          - label: Offer them a better trade
            check: standard
            tiers:
              - target: 21
                success:
                  text: Piloting would pay better than robbery. You become their first customer.
                  effects: [{mark: Sashes' thanks}, {dsp: 1}]
                  go: end
                failure:
                  text: '"Can''t eat advice."'
                  go: fight
      fight:
        text: The longboats duck in under your guns.
        battle: {foe: Sash Raiders, won: won}
      won:
        text: They leave a lunch box behind. It has only seaweed in it.
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: saw-ironjaw
    title: The Endless Blockade
    rows: [3]
    start: meet
    steps:
      meet:
        text: This is Old Ironjaw's station. The crewless battleship is said to demand a password sixty years old. It can hurt even a flagship.
        choices:
          - label: Search the old signal books
            check: research
            tiers:
              - target: 21
                success:
                  text: The password is "How is Mother". In the channel that nobody could use lies an untouched wreck.
                  effects: [{table: Wreck's hold}, {dsp: 1}]
                  go: end
                failure:
                  text: An old moored mine answers the wrong signal.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Go and end its war
            text: You hoist the battle flag and enter the channel.
            go: fight
          - label: Go the long way
            text: It takes three days. It is what everyone does.
            effects: [{fuel: -3}]
            go: end
      fight:
        text: The smell of rust grows stronger.
        battle: {foe: Old Ironjaw, won: won}
      won:
        text: The channel is quiet. Cormorants are looking for somewhere to nest.
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: saw-teeth
    title: Between the Teeth
    rows: [3]
    start: meet
    steps:
      meet:
        text: The ebb uncovers a merchantman stuck between two teeth. In an hour the tide turns, and the sawing starts again.
        choices:
          - label: Go into her hold
            check: standard
            tiers:
              - target: 21
                hint: The nearest cargo
                success:
                  text: You stop when the water reaches your ankles.
                  effects: [{table: Wreck's hold}]
                  go: end
                failure:
                  text: The tide has not read the almanac.
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: Right to the bottom
                success:
                  text: The last one out swims, with a crate on her head.
                  effects: [{table: Wreck's hold}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: The tide has not read the almanac.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Watch the saw work
            text: A shipwright would admire the cut.
            go: end
      end:
        end: {dsp: 0}

  - key: saw-lamps
    title: A Harbour Too Many
    rows: [3]
    start: meet
    steps:
      meet:
        text: There are harbour lights where the chart has none, and even singing from a tavern. The fishing boat ahead has turned toward them.
        choices:
          - label: Head the boat off
            check: standard
            tiers:
              - target: 21
                success:
                  text: You stop her three fathoms from the rock. With shaking hands, her skipper gives you the whole catch.
                  effects: [{assets: 20}, {dsp: 1}]
                  go: end
                failure:
                  text: You are too late, and strike as well. The lanterns begin to move.
                  effects: [{damage: 1D4}]
                  go: fight
          - label: Fire on the lights
            text: The singing stops.
            go: fight
      fight:
        text: The harbour comes apart into three barges.
        battle: {foe: False Lamps, won: won}
      won:
        text: A gramophone is left floating.
        end: {dsp: 0, assets: 5}
      end:
        end: {dsp: 0}

  - key: saw-search
    title: Stop and Search
    rows: [3]
    start: meet
    steps:
      meet:
        text: You have just wrapped a mother and child from the rocks in blankets when the bailiffs draw up. "Seen any absconders?"
        choices:
          - label: Lie
            check: standard
            tiers:
              - target: 21
                success:
                  text: They become the cook's wife and the cook's child. The cook seems rather pleased.
                  effects: [{mark: Sashes' thanks}, {people: 2}, {dsp: 1}]
                  go: end
                failure:
                  text: A blanket sneezes.
                  go: fight
          - label: Pay what she owes
            cost: 25
            text: The original loan was 3.
            effects: [{mark: Sashes' thanks}]
            go: end
          - label: Use your standing with the Company
            requires: [{mark: Company credit, at_least: 2}]
            text: The officer salutes, and looks anywhere but at the blankets.
            go: end
          - label: Hand them over
            text: She folds the blankets neatly before giving them back.
            effects: [{mark: Sashes' thanks -1}]
            go: end
      fight:
        text: The officer reads out the bill.
        battle: {foe: Company Bailiffs, won: won}
      won:
        text: The invoice will follow.
        effects: [{mark: Company credit -1}]
        end: {dsp: 1}
      end:
        end: {dsp: 0}

  - key: saw-whirl
    title: The Eye of the Whirlpool
    rows: [3]
    start: meet
    steps:
      meet:
        text: At the bottom of the great whirlpool is a patch of dry seabed. Centuries of dropped things lie there in rings, sorted by weight.
        choices:
          - label: Rig a basket on a line
            check: development
            tiers:
              - target: 21
                success:
                  text: The innermost ring is gold.
                  effects: [{assets: 28}, {dsp: 1}]
                  go: end
                failure:
                  text: The eye blinks.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Ride the rim for speed
            text: You clear the strait without burning a lump. Nobody can walk straight for a while.
            go: end
      end:
        end: {dsp: 0}

  - key: goat-school
    title: School for Goats
    rows: [4]
    start: meet
    steps:
      meet:
        text: 'Homework from forty years ago is still on the blackboard: "From this figure, find the island''s treasure." The lower half has been licked off.'
        choices:
          - label: Do the homework
            check: research
            tiers:
              - target: 10
                hint: Dig in the yard
                success:
                  text: A tin holds the children's pocket money, and a paper saying "All of us".
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: Your answer is directly under the privy. The floor gives way.
                  effects: [{damage: 1D2}]
                  go: end
              - target: 18
                hint: Do the bonus question
                success:
                  text: The teacher was serious. The village savings are down the well.
                  effects: [{assets: 22}, {dsp: 1}]
                  go: end
                failure:
                  text: Your answer is directly under the privy. The floor gives way.
                  effects: [{damage: 1D2}]
                  go: end
          - label: Mark it correct
            text: A goat in the front row bleats with satisfaction.
            go: end
      end:
        end: {dsp: 0}

  - key: goat-orchard
    title: Oranges on the Cliff
    rows: [4]
    start: meet
    steps:
      meet:
        text: Glowing fruit hangs from an overhang that even goats cannot reach. They have been waiting underneath for years.
        choices:
          - label: Go down on a rope
            check: standard
            tiers:
              - target: 14
                success:
                  text: You dig up a sapling and drop all the fruit. That night the goats glow faintly.
                  effects: [{give: Moonlight orange sapling}, {dsp: 1}]
                  go: end
                failure:
                  text: A goat eats the top end of the rope.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Wait with them
            text: Nothing falls. A goat gives you a look of fellow feeling.
            go: end
      end:
        end: {dsp: 0}

  - key: goat-graves
    title: The Grave Visit
    rows: [4]
    start: meet
    steps:
      meet:
        text: An old couple has landed on the forbidden beach. Their son's grave is up the mountain. Out at sea is the smoke of a Company patrol.
        choices:
          - label: Carry them up
            check: standard
            tiers:
              - target: 14
                success:
                  text: There is time for one stick of incense. They give him forty years of news, very fast.
                  effects: [{mark: Post's trust}, {dsp: 1}]
                  go: end
                failure:
                  text: You are caught coming down, and pay everyone's fine. The two look happy regardless.
                  effects: [{assets: -10}]
                  go: end
          - label: Offer to take the flowers
            text: You lay them on the grave and step back. A goat steps forward.
            go: end
      end:
        end: {dsp: 0}

  - key: goat-mine
    title: The Trial Shaft
    rows: [4]
    start: meet
    steps:
      meet:
        text: A kid is bleating in a shaft that the Company abandoned. The props are rotten. Further in, forgotten equipment gleams.
        choices:
          - label: Shore up the roof
            check: development
            tiers:
              - target: 10
                hint: As far as the kid
                success:
                  text: The kid hops off a toolbox and leaves without thanks.
                  effects: [{give: Toolbox}]
                  go: end
                failure:
                  text: The roof comes in. The kid is fine.
                  effects: [{damage: 1D3}]
                  go: end
              - target: 14
                hint: As far as the equipment
                success:
                  text: You bring out the lot. The kid has left by another hole.
                  effects: [{give: Excavation kit}, {dsp: 1}]
                  go: end
                failure:
                  text: The roof comes in. The kid is fine.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Fetch its mother
            text: One bleat, and out it comes. It was never stuck.
            go: end
      end:
        end: {dsp: 0}

  - key: goat-boarders
    title: Boarded
    rows: [4]
    start: meet
    steps:
      meet:
        text: You return from shore to find thirty goats aboard the flagship. One is in the chart room.
        choices:
          - label: Negotiate with their leader
            check: standard
            tiers:
              - target: 10
                success:
                  text: One old sail settles it. They leave the deck deep in fine wool.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: During the talks, the accounts and the purse are eaten.
                  effects: [{assets: -8}]
                  go: end
          - label: Blow the whistle
            text: Twenty-nine go ashore. The other is found three days later.
            effects: [{assets: -2}]
            go: end
      end:
        end: {dsp: 0}

  - key: goat-still
    title: The Laid Table
    rows: [4]
    start: meet
    steps:
      meet:
        text: There is one house that the goats stay out of. The table is laid for four, and a card on the door says "Back soon". An old compass stands in the alcove.
        choices:
          - label: Trace the family
            check: research
            tiers:
              - target: 14
                success:
                  text: Names on the height marks of a doorpost lead to a granddaughter on Terrace Island. The Post pays the finder's fee.
                  effects: [{assets: 10}, {mark: Post's trust}, {dsp: 1}]
                  go: end
                failure:
                  text: In the attic you learn why the goats stay out. Hornets.
                  effects: [{damage: 1}]
                  go: end
          - label: Dust, and shut the door
            text: You leave the card where it is.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-piano
    title: The Piano
    rows: [5]
    start: meet
    steps:
      meet:
        text: A piano is floating on the glassy sea. The label says "Twelve years ago, while moving house". Each swell plays one low note.
        choices:
          - label: Hoist it in
            check: development
            tiers:
              - target: 10
                hint: Save the parts
                success:
                  text: The case falls apart, but the keys will sell.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: The sling breaks. It is a tremendous chord.
                  effects: [{damage: 1D2}]
                  go: end
              - target: 14
                hint: Deliver it whole
                success:
                  text: Its owner takes up from the bar where she left off.
                  effects: [{mark: Post's trust}, {assets: 6}, {dsp: 1}]
                  go: end
                failure:
                  text: The sling breaks. It is a tremendous chord.
                  effects: [{damage: 1D2}]
                  go: end
          - label: Play a tune and let it go
            text: It should arrive in three years or so.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-sleep
    title: The Great Yawn
    rows: [5]
    start: meet
    steps:
      meet:
        text: The helmsman yawns, the lookout catches it, and even the boiler begins to nod. Nearby sleeps a ship with moss on her.
        choices:
          - label: Wake the other ship
            check: standard
            tiers:
              - target: 14
                success:
                  text: Her captain had only meant to shut his eyes. With six years' pay unspent, he is generous.
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: The party sent to wake them falls asleep, and so does the next. Ten days' stores go bad.
                  effects: [{assets: -8}]
                  go: end
          - label: Chew peppers and press on
            text: The whole fleet crosses the Reach in tears.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-amber
    title: The Grey Lump
    rows: [5]
    start: meet
    steps:
      meet:
        text: A grey lump is floating just off the nose of a sleeping whale. Those downwind have gone dreamy.
        choices:
          - label: Row up with muffled oars
            check: standard
            tiers:
              - target: 10
                hint: Gather the crumbs
                success:
                  text: Rowing in time with its breath, you scoop up some crumbs.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: The whale turns over.
                  effects: [{damage: 1D3}]
                  go: end
              - target: 18
                hint: Take the whole lump
                success:
                  text: A great eye opens, considers you, and closes again.
                  effects: [{give: Ambergris}, {dsp: 1}]
                  go: end
                failure:
                  text: The whale turns over.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Let it sleep
            text: There is a small rainbow in its snore.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-bottles
    title: The Field of Bottles
    rows: [5]
    start: meet
    steps:
      meet:
        text: Bottled messages stretch to the horizon, numbered, and all in one hand. Number 1 says "Help". By 4,000 they are poems.
        choices:
          - label: Work out where they come from
            check: research
            tiers:
              - target: 14
                success:
                  text: The poet declines rescue, and asks for more bottles. The collected works sell well in port.
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: You search for three days, and chip the propeller on the glass.
                  effects: [{assets: -7}]
                  go: end
          - label: Send back a review
            text: You say that you liked the two thousands best.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-race
    title: The Slowest Chase
    rows: [5]
    start: meet
    steps:
      meet:
        text: A smuggler with limp sails is being chased by a customs boat with no coal. The gap has been sixty yards for four days. Both hail you for a tow.
        choices:
          - label: Let them bid
            check: standard
            tiers:
              - target: 14
                success:
                  text: You take both offers and tow both. The gap is still sixty yards.
                  effects: [{assets: 11}]
                  go: end
                failure:
                  text: They confer, and jointly report you for towing without a licence.
                  effects: [{assets: -8}]
                  go: end
          - label: Tow the smuggler
            cost: fuel 5
            text: Her cargo is fever medicine for the strait.
            effects: [{mark: Sashes' thanks}, {mark: Company credit -1}]
            go: end
          - label: Just cheer
            text: Looking back next morning, you make it fifty-nine.
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-net
    title: The Ghost Net
    rows: [5, 9]
    start: meet
    steps:
      meet:
        text: A drift net that has lost its owner is still fishing. It has caught three turtles and somebody's luggage.
        choices:
          - label: Dive and cut it
            check: standard
            tiers:
              - target: 10
                success:
                  text: The turtles leave without a backward look, and the luggage comes aboard.
                  effects: [{table: Tide's delivery}]
                  go: end
                failure:
                  text: The net adds to its catch.
                  effects: [{damage: 1D2}]
                  go: end
          - label: Mark it with a flag
            text: You can at least free the turtle that a boathook will reach.
            go: end
      end:
        end: {dsp: 0}

  - key: home-beach
    title: The Morning Beach
    rows: [6]
    start: meet
    steps:
      meet:
        text: It was a heavy tide, and the Post is short of hands. A heap of things with wet labels is still waiting.
        choices:
          - label: Make out the labels
            check: research
            tiers:
              - target: 7
                hint: The easier ones
                success:
                  text: Three sets of teeth go home. Helpers may keep one unclaimed thing.
                  effects: [{table: Tide's delivery}]
                  go: end
                failure:
                  text: You deliver a love letter to the wrong brother. The apology takes cake.
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: Every last one
                success:
                  text: From the dents in a blank label, you get a ring to a bride of eighty.
                  effects: [{assets: 8}, {dsp: 1}]
                  go: end
                failure:
                  text: You deliver a love letter to the wrong brother. The apology takes cake.
                  effects: [{assets: -3}]
                  go: end
          - label: Just look
            text: What you lost is not there this morning either.
            go: end
      end:
        end: {dsp: 0}

  - key: home-claim
    title: Two Owners
    rows: [6]
    start: meet
    steps:
      meet:
        text: Two old men are tugging at a returned fishing rod. The label says "For Gen". They are both Gen.
        choices:
          - label: Settle it
            check: standard
            tiers:
              - target: 7
                hint: Alternate days
                success:
                  text: They meet daily to hand it over, and stay to fish. They send you the catch.
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: The rod snaps. United at last, they make you pay for it.
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: Find the true owner
                success:
                  text: The grip is worn by a left hand. A third Gen weeps for joy.
                  effects: [{assets: 8}, {dsp: 1}]
                  go: end
                failure:
                  text: The rod snaps. United at last, they make you pay for it.
                  effects: [{assets: -4}]
                  go: end
          - label: Stay out of it
            text: At sunset they are still pulling.
            go: end
      end:
        end: {dsp: 0}

  - key: home-launch
    title: The Launch
    rows: [6]
    start: meet
    steps:
      meet:
        text: A new ship has stuck halfway down the slip. The band is on its fourth time through the march. A vein stands out on Tetsu's forehead.
        effects: [{discover: Tetsu the Wright}]
        choices:
          - label: Get her moving
            check: development
            tiers:
              - target: 7
                hint: Use the banquet's eels
                success:
                  text: She slithers in. There is a tip for you, and no banquet.
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: She goes suddenly, and takes the guests' stand with her. You pay for the laundry.
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: True the slipway
                success:
                  text: One wedge, and she goes without a sound. "You'll float," Tetsu tells you.
                  effects: [{give: Toolbox}, {dsp: 1}]
                  go: end
                failure:
                  text: She goes suddenly, and takes the guests' stand with her. You pay for the laundry.
                  effects: [{assets: -4}]
                  go: end
          - label: Join the band
            text: On the ninth time through, the ship gives in.
            go: end
      end:
        end: {dsp: 0}

  - key: home-stowaway
    title: The Volunteer in the Barrel
    rows: [6]
    start: meet
    steps:
      meet:
        text: A girl climbs out of your apple barrel, and says that she is old enough. On the quay, her father is opening barrels one by one.
        choices:
          - label: Talk to her father
            check: standard
            tiers:
              - target: 10
                success:
                  text: He has brought her lunch. That is why he was looking.
                  effects: [{people: 1}, {assets: 3}]
                  go: end
                failure:
                  text: She is marched home. The apples are not refunded.
                  effects: [{assets: -2}]
                  go: end
          - label: Return the barrel
            text: '"See you next year," says the barrel.'
            go: end
      end:
        end: {dsp: 0}

  - key: home-shrine
    title: The Shrine of Lost Things
    rows: [6]
    start: meet
    steps:
      meet:
        text: There is a shrine for things that people do not want back. The priest is at his wits' end over a portrait that returns to the beach however often it is sunk.
        choices:
          - label: Look behind the canvas
            check: research
            tiers:
              - target: 10
                success:
                  text: A will is pasted to the back. It was never the picture that needed delivering.
                  effects: [{assets: 7}]
                  go: end
                failure:
                  text: The portrait takes to returning to your cabin. You pay for an exorcism.
                  effects: [{assets: -3}]
                  go: end
          - label: Pray for a safe voyage
            requires: [{mark: Fair wind, at_most: 0}]
            cost: 5
            text: The charm says, "If lost, will return."
            effects: [{mark: Fair wind +1}]
            go: end
          - label: Bow and go
            text: The portrait has its eye on the beach.
            go: end
      end:
        end: {dsp: 0}

  - key: home-tavern
    title: Liars' Night
    rows: [6, 8]
    start: meet
    steps:
      meet:
        text: The tavern is holding its tall-tale contest. Last year's winner was disqualified when it turned out to be true.
        choices:
          - label: Tell one
            check: standard
            tiers:
              - target: 7
                hint: The big fish
                success:
                  text: It gets its laugh, and your drinks are paid for.
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: '"That happened to my uncle," someone calls. You buy the round.'
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: The kindly bailiff
                success:
                  text: It is so outrageous that the whole room rises.
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: '"That happened to my uncle," someone calls. You buy the round.'
                  effects: [{assets: -4}]
                  go: end
          - label: Listen
            text: The one about a post office at the bottom of the dark comes last.
            go: end
      end:
        end: {dsp: 0}

  - key: sound-tub
    title: Captain of the Tub
    rows: [7]
    start: meet
    steps:
      meet:
        text: A child on the way back with the soy sauce is being carried off by the tide, and says that no help is required.
        choices:
          - label: Help without seeming to
            check: standard
            tiers:
              - target: 7
                hint: Ask for a pilot
                success:
                  text: The child takes your line and leads the fleet into port. A mother slips you something.
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: The child is saved, and the soy sauce is not. You replace it.
                  effects: [{assets: -2}]
                  go: end
              - target: 13
                hint: Nudge it with your wake
                success:
                  text: The child never suspects. The watching fishermen raise their hats.
                  effects: [{assets: 7}, {dsp: 1}]
                  go: end
                failure:
                  text: The child is saved, and the soy sauce is not. You replace it.
                  effects: [{assets: -2}]
                  go: end
          - label: Hoist it in, tub and all
            text: You are not spoken to all the way in.
            go: end
      end:
        end: {dsp: 0}

  - key: sound-thieves
    title: Early Risers
    rows: [7]
    start: meet
    steps:
      meet:
        text: Two skiffs are hauling a net. The mark on the floats is not the mark on the boats.
        choices:
          - label: Have a word
            check: standard
            tiers:
              - target: 7
                success:
                  text: They were only helping, they say. You let them help it all the way to the owner's door.
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: The reply is a well-grown mackerel.
                  go: fight
          - label: Round them up
            text: The flagship's shadow falls across them.
            go: fight
      fight:
        text: They defend themselves with fish.
        battle: {foe: Net Thieves, won: won}
      won:
        text: There is enough ammunition on deck for supper.
        end: {dsp: 0, assets: 2}
      end:
        end: {dsp: 0}

  - key: sound-wedding
    title: The Wedding Boat
    rows: [7]
    start: meet
    steps:
      meet:
        text: A bride's boat is going in circles with a broken rudder. It is bad luck not to arrive before the tide turns. The bride seems in no hurry.
        choices:
          - label: Mend the rudder
            check: development
            tiers:
              - target: 7
                success:
                  text: A chopping board from the trousseau makes a good rudder. You are given wedding fruit.
                  effects: [{give: Terrace persimmons}]
                  go: end
                failure:
                  text: You break the chopping board as well, pay for it, and tow them.
                  effects: [{assets: -3}]
                  go: end
          - label: Ask the bride about the rudder
            check: standard
            tiers:
              - target: 13
                success:
                  text: There is a saw up her sleeve. The boat goes back the way it came, and someone on that pier bursts into tears.
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: The matchmaker glares until you contribute a present.
                  effects: [{assets: -3}]
                  go: end
      end:
        end: {dsp: 0}

  - key: sound-dolphins
    title: The Dolphins' Trade
    rows: [7]
    start: meet
    steps:
      meet:
        text: Dolphins bring up things from the bottom, to exchange for fish. They drive a hard bargain.
        choices:
          - label: Bargain
            check: standard
            tiers:
              - target: 7
                hint: With the nearest
                success:
                  text: You settle at three sardines.
                  effects: [{table: Tide's delivery}]
                  go: end
                failure:
                  text: It was fish in advance. They leave, smiling.
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: With the one in charge
                success:
                  text: A scarred old cow fetches something from under the counter.
                  effects: [{give: Barnacled lump → Rainbow coral}, {dsp: 1}]
                  go: end
                failure:
                  text: It was fish in advance. They leave, smiling.
                  effects: [{assets: -3}]
                  go: end
          - label: Just race them
            text: They win, backwards.
            go: end
      end:
        end: {dsp: 0}

  - key: sound-squall
    title: A Passing Squall
    rows: [7]
    start: meet
    steps:
      meet:
        text: A black cloud is racing up. The ferry, dressed overall in washing, has not noticed.
        choices:
          - label: Put yourself to windward of her
            check: standard
            tiers:
              - target: 7
                success:
                  text: The flagship takes all the rain. The owners of the dry sheets pass a hat round.
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: The sheets escape the rain, and get your funnel smoke.
                  effects: [{assets: -3}]
                  go: end
          - label: Have a wash on deck
            text: It stops just as everyone is soaped.
            go: end
      end:
        end: {dsp: 0}

  - key: sound-anchor
    title: Foul Anchor
    rows: [7]
    start: meet
    steps:
      meet:
        text: The anchor will not come up. It has hooked an old cart on the bottom, and the cart is still loaded.
        choices:
          - label: Send divers down
            check: standard
            tiers:
              - target: 7
                hint: Just free the anchor
                success:
                  text: They bring up the carter's small change while they are there.
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: The cart tips over onto a diver.
                  effects: [{damage: 1}]
                  go: end
              - target: 13
                hint: Raise the load too
                success:
                  text: It dates from when the Sound was a road. The seed in one jar is still alive.
                  effects: [{give: Brine wheat seed}, {dsp: 1}]
                  go: end
                failure:
                  text: The cart tips over onto a diver.
                  effects: [{damage: 1}]
                  go: end
          - label: Cut the cable
            text: It will turn up on the beach some day.
            effects: [{assets: -1}]
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-harvest
    title: Persimmon Picking
    rows: [8]
    start: meet
    steps:
      meet:
        text: A storm is due tomorrow. The fruit at the top must come down today, and nobody is young enough for three hundred terraces.
        choices:
          - label: Rig a ropeway
            check: development
            tiers:
              - target: 7
                hint: One basket
                success:
                  text: The last basket comes down at dusk. You are paid in kind.
                  effects: [{give: Terrace persimmons}]
                  go: end
                failure:
                  text: The fruit reaches the sea at remarkable speed.
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: One that goes up as well
                success:
                  text: A grandmother from the top rides down to touch the sea, for the first time in twenty years.
                  effects: [{give: Terrace persimmons x2}, {dsp: 1}]
                  go: end
                failure:
                  text: The fruit reaches the sea at remarkable speed.
                  effects: [{assets: -4}]
                  go: end
          - label: Carry it down
            text: Next day, nobody in the fleet can climb a ladder.
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-assessor
    title: Assessment Day
    rows: [8]
    start: meet
    steps:
      meet:
        text: Assessor Quill is about to tag a widow's cow. "If only," he murmurs, "it were not a cow."
        effects: [{discover: Assessor Quill}]
        choices:
          - label: Argue that it is not a cow
            check: standard
            tiers:
              - target: 7
                hint: Call it a farm tool
                success:
                  text: Tools are exempt. The widow gives you a cheese.
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: It moos. You pay the costs.
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: Call it a relative
                success:
                  text: The cow is entered as a dependant, with an allowance. Quill makes a note of the precedent.
                  effects: [{mark: Company credit}, {dsp: 1}]
                  go: end
                failure:
                  text: It moos. You pay the costs.
                  effects: [{assets: -3}]
                  go: end
          - label: Say nothing
            text: Quill picks a tag with very little glue on it.
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-wall
    title: Writing in the Wall
    rows: [8]
    start: meet
    steps:
      meet:
        text: The stones of a fallen wall have writing on their backs. The terraces were built out of something older.
        choices:
          - label: Lay them out and read
            check: research
            tiers:
              - target: 7
                hint: One course
                success:
                  text: It says, "Water from the top down." The upper terraces buy a rubbing.
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: You pull out the wrong stone.
                  effects: [{assets: -5}]
                  go: end
              - target: 13
                hint: The whole fall
                success:
                  text: It goes on, "except in a dry year". The lower terraces pay more.
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: You pull out the wrong stone.
                  effects: [{assets: -5}]
                  go: end
          - label: Help rebuild it
            text: The words face inward again.
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-boar
    title: The Descending Boar
    rows: [8]
    start: meet
    steps:
      meet:
        text: A boar is eating its way down the island, one terrace a day. Today it is on the hundred and twelfth.
        choices:
          - label: Wait on the next terrace down
            check: standard
            tiers:
              - target: 7
                hint: Turn it with a fence
                success:
                  text: It starts back up, one terrace a day. The lower farms reward you.
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: That day it does two terraces, and takes one of the ambush over the wall.
                  effects: [{damage: 1}]
                  go: end
              - target: 13
                hint: Take it alive
                success:
                  text: It is shipped to the Goat Kingdom, where it now has a post at the town hall.
                  effects: [{assets: 9}, {dsp: 1}]
                  go: end
                failure:
                  text: That day it does two terraces, and takes one of the ambush over the wall.
                  effects: [{damage: 1}]
                  go: end
          - label: Work out when it will reach the beach
            text: The village puts a stew in the calendar.
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-dye
    title: The Indigo Vat
    rows: [8]
    start: meet
    steps:
      meet:
        text: The dyer's vat has been sulking for three days. It has been kept going for a century. He is apologising to it.
        choices:
          - label: Examine the vat
            check: research
            tiers:
              - target: 10
                success:
                  text: It is only cold. Wrapped in a quilt, it blooms with froth.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: You are blue to the elbows, and soap is dear.
                  effects: [{assets: -2}]
                  go: end
          - label: Buy some of his old stock
            cost: 24
            text: He wraps it, saying that it may be the last of that blue.
            effects: [{give: Archipelago indigo}]
            go: end
          - label: Apologise too
            text: One bubble rises.
            go: end
      end:
        end: {dsp: 0}

  - key: margin-rose
    title: Under the Compass Rose
    rows: [9]
    start: meet
    steps:
      meet:
        text: Where the chart has its compass rose, there really is an eight-pointed reef. Something glints at the tip of north.
        choices:
          - label: Sound your way in
            check: research
            tiers:
              - target: 10
                hint: Chart the outside
                success:
                  text: North is three degrees out. The chart seller pays for the correction.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: There is a north-north-east as well.
                  effects: [{damage: 1D3}]
                  go: end
              - target: 18
                hint: Reach the centre
                success:
                  text: On the middle rock, the first mapmaker left an instrument behind.
                  effects: [{give: Barnacled lump → Stargazer's compass}, {dsp: 1}]
                  go: end
                failure:
                  text: There is a north-north-east as well.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Sketch it from a distance
            text: The result looks just like a compass rose.
            go: end
      end:
        end: {dsp: 0}

  - key: margin-serpent
    title: Here Be Serpents
    rows: [9]
    start: meet
    steps:
      meet:
        text: A sea serpent rises, exactly like the one on the chart. The artist was not good, and its eyes are at different heights. It seems to mind.
        choices:
          - label: Draw it better
            check: standard
            tiers:
              - target: 14
                success:
                  text: It gazes at its reflection for a long time, and leaves you a branch of coral.
                  effects: [{give: Rainbow coral}, {dsp: 1}]
                  go: end
                failure:
                  text: The legs were a mistake.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Tell it that it looks splendid
            text: It does not believe you, but it lets you by.
            go: end
      end:
        end: {dsp: 0}

  - key: margin-island
    title: The Undecided Island
    rows: [9]
    start: meet
    steps:
      meet:
        text: There is an island that is a different shape each time you look. Any shore that you measure stays put.
        choices:
          - label: Survey it to your advantage
            check: research
            tiers:
              - target: 10
                hint: One cove
                success:
                  text: It settles into a cove with a spring. Sailors will pay to know.
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: You misplace a decimal, and there is a hill under the boat.
                  effects: [{damage: 1D2}]
                  go: end
              - target: 14
                hint: A pearl beach too
                success:
                  text: They are small, but they are there. The island looks a little resentful.
                  effects: [{assets: 12}, {dsp: 1}]
                  go: end
                failure:
                  text: You misplace a decimal, and there is a hill under the boat.
                  effects: [{damage: 1D2}]
                  go: end
          - label: Leave it unmeasured
            text: As you go, it is for a moment the shape of home.
            go: end
      end:
        end: {dsp: 0}

  - key: margin-surveyor
    title: The Prior Claim
    rows: [9]
    start: meet
    steps:
      meet:
        text: A Company surveyor is numbering every rock he finds. A family of divers lives on them, and each rock already has a name.
        choices:
          - label: Get the names onto his chart
            check: standard
            tiers:
              - target: 14
                success:
                  text: Granny's Knee, Old Contrary. Seeing that the names tell you the hazards, he rubs out his numbers. The divers pay in abalone.
                  effects: [{assets: 7}, {dsp: 1}]
                  go: end
                failure:
                  text: You are fined for obstructing a survey.
                  effects: [{assets: -7}]
                  go: end
          - label: Hold his tape
            text: He pays you with a signed copy of the chart. The divers stop warning you about rocks.
            go: end
      end:
        end: {dsp: 0}

  - key: margin-edge
    title: The Edge of the Sheet
    rows: [9]
    start: meet
    steps:
      meet:
        text: 'A dead straight crease crosses the sea. Beyond it is the back of the chart: white water, with somebody''s shopping list afloat on it.'
        choices:
          - label: Cross the crease
            check: standard
            tiers:
              - target: 14
                success:
                  text: Half a day on the back brings you out a very long way off. You note the short cut.
                  effects: [{give: Old chart}, {fuel: 5}]
                  go: end
                failure:
                  text: Somebody folds the chart.
                  effects: [{damage: 1D3}]
                  go: end
          - label: Follow it back
            text: The list says, "Eggs, ink, bigger paper."
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-lake
    title: The Lake in the Branches
    rows: [10]
    start: meet
    steps:
      meet:
        text: Two hundred feet up, a mast sticks out of a lake in the fork of a bough. She anchored when the tree was young.
        choices:
          - label: Rig tackle and go up
            check: development
            tiers:
              - target: 21
                success:
                  text: Finches have the cabin, but the hold is untouched.
                  effects: [{table: Wreck's hold}, {dsp: 1}]
                  go: end
                failure:
                  text: You put a foot through the plank that was holding the lake in.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Admire it from below
            text: Now and then a fish falls.
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-crab
    title: Routine Maintenance
    rows: [10]
    start: meet
    steps:
      meet:
        text: An iron crab comes down the beach and chalks what seems to be "Faulty" on your boat. Its claw turns into a screwdriver.
        choices:
          - label: Forge a pass mark
            check: research
            tiers:
              - target: 21
                success:
                  text: It bows, and leaves you the replacement parts. They are solid silver.
                  effects: [{assets: 24}, {dsp: 1}]
                  go: end
                failure:
                  text: You appear to have written "Scrap".
                  go: fight
          - label: Pick up the boat and run
            text: It dismantles several oars.
            effects: [{assets: -5}]
            go: end
      fight:
        text: The crab sets to work.
        battle: {foe: Iron Crab, won: won}
      won:
        text: Deep in the forest, another crab sets out to repair it.
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: parasol-dry
    title: The Village Without Rain
    rows: [10]
    start: meet
    steps:
      meet:
        text: There is a village among the roots. Water comes from the trunk, and nobody believes that it can fall from the sky. Liars are dropped down a hole.
        choices:
          - label: Prove that there is rain
            check: standard
            tiers:
              - target: 21
                success:
                  text: You row the elder out past the leaves. With a wet face, he gives you the village's best sapling.
                  effects: [{give: Moonlight orange sapling}, {dsp: 1}]
                  go: end
                failure:
                  text: It is a week of perfect weather.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Say that you were joking
            text: The whole village laughs. One child keeps looking up.
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-seed
    title: Seedfall
    rows: [10]
    start: meet
    steps:
      meet:
        text: A seed the size of a hut is spinning down. If it reaches the sea, it will be an island in a century. Its oil is valuable.
        choices:
          - label: Catch it in a sail
            check: standard
            tiers:
              - target: 21
                hint: Press it
                success:
                  text: Twelve casks. It smells like a whole island.
                  effects: [{assets: 28}]
                  go: end
                failure:
                  text: It is not the sail that catches it.
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: Plant it on a shoal
                success:
                  text: You keep only the husk. The first two leaves are already bigger than your sails.
                  effects: [{assets: 20}, {dsp: 2}]
                  go: end
                failure:
                  text: It is not the sail that catches it.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Get out of the way
            text: There is a great splash. You pencil in an island for a hundred years hence.
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-moths
    title: Stars at Noon
    rows: [10]
    start: meet
    steps:
      meet:
        text: There are constellations in the gloom under the leaves. They are moths, keeping the pattern of a sky thousands of years old.
        choices:
          - label: Chart them
            check: research
            tiers:
              - target: 21
                success:
                  text: One star no longer exists. Directly beneath it, a compass is buried.
                  effects: [{give: Stargazer's compass}, {dsp: 1}]
                  go: end
                failure:
                  text: It was a mistake to light a lamp. The whole sky comes down.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Lie back and look
            text: A shooting star lands on your nose.
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-sap
    title: The Party in the Amber
    rows: [10]
    start: meet
    steps:
      meet:
        text: An expedition is caught in mid-stride in a wall of resin. Very slowly, the leader's eyes turn toward you.
        choices:
          - label: Melt them out
            check: development
            tiers:
              - target: 21
                success:
                  text: She finishes saying "Mind the sap," and asks what year it is. Having nowhere to go, they sign on.
                  effects: [{people: 8}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: Once warm, the resin goes looking for more specimens.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Paste a newspaper where she can see it
            text: She should finish the headline by your next visit.
            go: end
      end:
        end: {dsp: 0}

  - key: rain-fish
    title: Fishing Upward
    rows: [11]
    start: meet
    steps:
      meet:
        text: A school of bonito is riding the rain up to the clouds. The local boats fish for them with kites.
        choices:
          - label: Build a great kite
            check: development
            tiers:
              - target: 21
                hint: For bonito
                success:
                  text: They come down from the cloud already dried.
                  effects: [{assets: 20}]
                  go: end
                failure:
                  text: It is those holding the string who are landed.
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: For whatever is up there
                success:
                  text: You hook a whale. In getting away, it drops a grey lump.
                  effects: [{give: Ambergris}, {dsp: 1}]
                  go: end
                failure:
                  text: It is those holding the string who are landed.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Pass through with umbrellas upside down
            text: Everyone is soaked under the chin.
            go: end
      end:
        end: {dsp: 0}

  - key: rain-vial
    title: Bottling the Rain
    rows: [11]
    start: meet
    steps:
      meet:
        text: You have found where the rain starts. The sea gets gooseflesh and lifts off in drops. The first of it is said to be medicine.
        choices:
          - label: Pick out the first drops
            check: research
            tiers:
              - target: 21
                success:
                  text: Rain collects in the top of an upturned bottle.
                  effects: [{give: Vial of rising rain}, {dsp: 1}]
                  go: end
                failure:
                  text: Those who taste it go up laughing.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Hang out the washing
            text: The wet goes straight up, and it is dry at once.
            go: end
      end:
        end: {dsp: 0}

  - key: rain-ship
    title: Aground on a Cloud
    rows: [11]
    start: meet
    steps:
      meet:
        text: An anchor is dangling from a cloud, with a note tied on. "Threw cargo overboard and went up. Please send something heavy."
        choices:
          - label: Haul them down
            check: standard
            tiers:
              - target: 21
                success:
                  text: It takes the whole fleet as ballast. Her captain kisses the sea and empties his purse.
                  effects: [{assets: 26}, {dsp: 1}]
                  go: end
                failure:
                  text: The boat with the rope goes up instead.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Send up coal
            cost: fuel 10
            text: She settles slowly. She was carrying the mail, and the Post hears of it.
            effects: [{mark: Post's trust}]
            go: end
          - label: Promise to tell the Post
            text: The anchor dips politely.
            go: end
      end:
        end: {dsp: 0}

  - key: rain-grief
    title: Lightening
    rows: [11]
    start: meet
    steps:
      meet:
        text: In this rain, grief is the first thing to rise. Hands who have lost friends are standing out in it, and their heels have left the deck.
        choices:
          - label: Talk to them about the dead
            check: standard
            tiers:
              - target: 21
                success:
                  text: One by one they come down, crying. You keep a little of what rose, in a bottle.
                  effects: [{give: Vial of rising rain}, {dsp: 1}]
                  go: end
                failure:
                  text: They ask brightly who you mean. They are already out of reach.
                  effects: [{damage: 1D4}]
                  go: end
          - label: Tie them down by the ankles
            text: You lose nobody. But from that night, there is a name that never comes up.
            go: end
      end:
        end: {dsp: 0}

  - key: rain-parcels
    title: The Mail Overhead
    rows: [11]
    start: meet
    steps:
      meet:
        text: Labelled things are passing through the cloud in single file. One has strayed, and is drifting toward the lightning.
        choices:
          - label: Reach for it from the masthead
            check: standard
            tiers:
              - target: 21
                success:
                  text: You push a pram back into line. As if in thanks, an unlabelled jar drops into your arms.
                  effects: [{give: Waxed jar → Vial of rising rain}, {mark: Post's trust}, {dsp: 1}]
                  go: end
                failure:
                  text: You learn about long poles and thunderclouds.
                  effects: [{damage: 1D6}]
                  go: end
          - label: Take a bearing on where they come from
            text: 'South-west: the very middle of the dark.'
            go: end
      end:
        end: {dsp: 0}

  - key: rain-hole
    title: Rained Dry
    rows: [11]
    start: meet
    steps:
      meet:
        text: After a heavy rain, the sea has all gone up, and there is a town at the bottom of the hollow. Overhead hangs a whole sea's worth of cloud.
        choices:
          - label: Go down to the town
            check: standard
            tiers:
              - target: 21
                hint: As far as the gate
                success:
                  text: You bring back the toll box from the gatehouse.
                  effects: [{assets: 20}]
                  go: end
                failure:
                  text: What goes up comes down.
                  effects: [{damage: 1D8}]
                  go: end
              - target: 29
                hint: As far as the town hall
                success:
                  text: As you run back with a tablet, the first drop falls downward.
                  effects: [{give: Tablet of the sunken city}, {dsp: 1}]
                  go: end
                failure:
                  text: What goes up comes down.
                  effects: [{damage: 1D8}]
                  go: end
          - label: Go round the rim
            text: Seaweed hangs neatly on the town's washing lines.
            go: end
      end:
        end: {dsp: 0}

  - key: eve-lottery
    title: The Eve's Lottery
    rows: [12]
    start: meet
    steps:
      meet:
        text: The lottery is drawn tonight. The same number must have come up for a hundred years, but no islander remembers it.
        choices:
          - label: Deduce it from the wear on the balls
            check: research
            tiers:
              - target: 40
                success:
                  text: One is worn smaller than the rest. The prize survives leaving the island.
                  effects: [{assets: 50}, {dsp: 1}]
                  go: end
                failure:
                  text: You are taken for a cheat, and gaoled until tomorrow. Bail is steep.
                  effects: [{assets: -25}]
                  go: end
          - label: Just have a rice cake
            text: It is freshly made, and has been for a century.
            go: end
      end:
        end: {dsp: 0}

  - key: eve-ladder
    title: The Three O'Clock Ladder
    rows: [12]
    start: meet
    steps:
      meet:
        text: Every day at three, the lantern maker falls off his ladder and breaks a leg. Asu says that if you save him, someone else gets hurt.
        effects: [{discover: Asu}]
        choices:
          - label: Arrange a day when nobody is hurt
            check: standard
            tiers:
              - target: 40
                success:
                  text: You move a cat, upend a bucket and hurry one romance along. Asu sees an evening that she does not know, and shares her hoard.
                  effects: [{give: Black pearl}, {assets: 15}, {dsp: 2}]
                  go: end
                failure:
                  text: One thing leads to another, and then to the fireworks store. The islanders will be fine in the morning. Your people will not.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Put down some straw
            text: It is only a sprain. The straw's owner trips over where it was.
            go: end
      end:
        end: {dsp: 0}

  - key: eve-fleet
    title: Waiting for Dawn
    rows: [12]
    start: meet
    steps:
      meet:
        text: The warships offshore challenge you. "Are you with the island?" Their guns have been loaded for a century.
        choices:
          - label: Pose as an inspector
            check: standard
            tiers:
              - target: 40
                success:
                  text: You find fault with the brasswork, and take charge of a remittance to a country that no longer exists.
                  effects: [{assets: 45}, {dsp: 1}]
                  go: end
                failure:
                  text: You get the king's name wrong by three reigns.
                  go: fight
          - label: Say yes
            text: '"Then you need not wait for tomorrow."'
            go: fight
      fight:
        text: Gleaming antique guns swing toward you.
        battle: {foe: Tomorrow's Fleet, won: won}
      won:
        text: You fish out a pay chest. At midnight the fleet is back on station, without a scratch.
        end: {dsp: 1, assets: 35}
      end:
        end: {dsp: 0}

  - key: eve-deserter
    title: Those Who Would Stay
    rows: [12]
    start: meet
    steps:
      meet:
        text: Some of the hands have not come back. No debt falls due here, and no storm arrives. After midnight they will belong to the island.
        choices:
          - label: Make the case for tomorrow
            check: standard
            tiers:
              - target: 40
                success:
                  text: Grandchildren, new songs, a cut that heals. Some young islanders overhear, and come too.
                  effects: [{people: 10}, {dsp: 2}]
                  go: end
                failure:
                  text: Those you sent to persuade them stay as well.
                  effects: [{people: -10}]
                  go: end
          - label: Pay them off
            text: Next time you call, they will be delighted to meet you.
            effects: [{people: -3}]
            go: end
      end:
        end: {dsp: 0}

  - key: eve-firework
    title: The Unfired Firework
    rows: [12]
    start: meet
    steps:
      meet:
        text: The firework maker will set off his masterpiece tomorrow. He finishes it afresh each night, and his hands have had a century's practice.
        choices:
          - label: Build a mortar to fire it tonight
            check: development
            tiers:
              - target: 40
                success:
                  text: Tomorrow morning bursts across the sky. A scrap of unburnt night flutters down.
                  effects: [{give: Offcut of night}, {dsp: 1}]
                  go: end
                failure:
                  text: It is a masterpiece at ground level too.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Say that you look forward to it
            text: '"It''ll be a fine day for it," he says.'
            go: end
      end:
        end: {dsp: 0}

  - key: eve-midnight
    title: The Seam at Midnight
    rows: [12]
    start: meet
    steps:
      meet:
        text: At midnight the island rewinds. Cakes go back to the mortar, and wax to the candle. For an instant, the works of the clock tower stand open.
        choices:
          - label: Spot a spare gear and snatch it
            check: research
            tiers:
              - target: 40
                success:
                  text: It has been idling for a century, and goes on doing so in your hand.
                  effects: [{give: Ceaseless gear}, {dsp: 1}]
                  go: end
                failure:
                  text: Those who reach in are wound back to before they were born.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Watch from offshore
            text: An apple core that you threw ashore comes back as an apple.
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-yours
    title: Your Own Shelf
    rows: [13]
    start: meet
    steps:
      meet:
        text: 'There is a shelf with your name on it: a hat, a milk tooth, something you meant to say. At the back is a thing that you have not lost yet.'
        choices:
          - label: Take back the thing at the back
            check: standard
            tiers:
              - target: 66
                success:
                  text: You tell nobody what it was. But now you will not lose it.
                  effects: [{dsp: 3}]
                  go: end
                failure:
                  text: By reaching for it, you make today the day.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Take only the hat
            text: It is too small now.
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-slide
    title: The Umbrella Slide
    rows: [13]
    start: meet
    steps:
      meet:
        text: A mountain of lost umbrellas blocks the valley. Beyond it is Valuables. If one opens, they all will.
        choices:
          - label: Tunnel through
            check: development
            tiers:
              - target: 66
                hint: To the first shelf
                success:
                  text: You prop the roof with ribs, and come out on the far side.
                  effects: [{table: Unclaimed shelf}, {dsp: 1}]
                  go: end
                failure:
                  text: There is one small pop.
                  effects: [{damage: 3D6}]
                  go: end
              - target: 92
                hint: To the strongroom
                success:
                  text: The key is next door under Keys. It is the ninety-thousandth.
                  effects: [{table: Unclaimed shelf}, {assets: 60}, {dsp: 2}]
                  go: end
                failure:
                  text: There is one small pop.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Borrow one and go
            text: You leave it somewhere the next day.
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-gate
    title: The Back Door
    rows: [13]
    start: meet
    steps:
      meet:
        text: There is a giant of anchors at the back door too. It is staring helplessly at a pile of unsorted crates.
        choices:
          - label: Help it sort
            check: research
            tiers:
              - target: 66
                success:
                  text: It takes three days. The giant gives you what would not go on any shelf.
                  effects: [{table: Unclaimed shelf}, {dsp: 1}]
                  go: end
                failure:
                  text: You file its foot under Ironmongery.
                  go: fight
          - label: Help yourself to a crate
            text: The chains stop clinking.
            go: fight
          - label: Come back another time
            text: Behind you, another crate arrives.
            go: end
      fight:
        text: The giant carefully puts down what it is holding.
        battle: {foe: Doorkeeper, won: won}
      won:
        text: One crate is left under the heap of anchors.
        effects: [{table: Unclaimed shelf}]
        end: {dsp: 2}
      end:
        end: {dsp: 0}

  - key: shelf-crews
    title: The Waiting Room
    rows: [13]
    start: meet
    steps:
      meet:
        text: People lost at sea sit along benches, holding numbered tickets. Anyone whose name is still remembered may go.
        choices:
          - label: Call out every name you ever heard in port
            check: standard
            tiers:
              - target: 66
                success:
                  text: Tavern stories, gravestones, a lullaby. Fifteen people stand up.
                  effects: [{people: 15}, {mark: Post's trust}, {dsp: 2}]
                  go: end
                failure:
                  text: Those who sit down to rest their voices find that they are holding tickets.
                  effects: [{damage: 3D6}]
                  go: end
          - label: Take messages
            text: Most of them are "Don't wait up."
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-words
    title: Lost Languages
    rows: [13]
    start: meet
    steps:
      meet:
        text: Languages that nobody speaks stand in rows of jars. One is singing, and has shivered its way to the edge of the shelf.
        choices:
          - label: Learn the song
            check: research
            tiers:
              - target: 66
                hint: One verse
                success:
                  text: It is what they sang when launching a boat. The jar quietens, and there is a shell in it.
                  effects: [{give: Shell with a voice}, {dsp: 2}]
                  go: end
                failure:
                  text: The jar breaks. Those it splashes can no longer be understood, and wander off among the shelves.
                  effects: [{damage: 2D6}]
                  go: end
              - target: 119
                hint: To the end
                success:
                  text: By the second verse, everyone knows it.
                  effects: [{give: Song of the first sailor}, {dsp: 2}]
                  go: end
                failure:
                  text: The jar breaks. Those it splashes can no longer be understood, and wander off among the shelves.
                  effects: [{damage: 2D6}]
                  go: end
          - label: Push the jar back from the edge
            text: The singing goes on, a little more softly.
            go: end
      end:
        end: {dsp: 0}
