"""What the rules forbid. These checks run when an action arrives, and never on replay."""
