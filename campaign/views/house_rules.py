from campaign.views.campaigns import members as house_rules
