package players

const addressContestsADay = 100
