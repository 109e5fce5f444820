"""The lottery's charts, and the explorer in which a lottery is designed and tried."""
