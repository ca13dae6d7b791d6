"""What needs torch: deeper sheep brains, and learning a shadow from play."""
