"""What needs torch: deeper sheep brains."""
