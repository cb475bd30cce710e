queue: thumbnails
schedule: "0 3 * * *"
