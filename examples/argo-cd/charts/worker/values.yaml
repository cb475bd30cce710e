# The ApplicationSet sets both.
queue: ""
schedule: ""
