"""What the tabletop missions show and read: scenario files, the view, the bot and Gherkin steps."""
