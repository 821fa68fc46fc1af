"""The atlas, marks, NPC fleets, random tables, projects and the campaign's chart."""
