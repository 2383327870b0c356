package players

const addressLeaguesADay = 20
