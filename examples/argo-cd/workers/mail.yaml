queue: order_mail
schedule: "*/5 * * * *"
