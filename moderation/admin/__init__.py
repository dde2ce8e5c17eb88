"""The moderators' site. Every model is read-only here: changes are made by `moderation.rulings`."""
