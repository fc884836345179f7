"""What CLDR and tzdata do not say: the large cities that are no zone's own, and each country's main zones."""

# Commas part the cities, and | the spellings of one. Small namesakes are left out, as a shared name is asked about.
LARGE_CITIES = {
    "Europe/Berlin": """
        Hamburg|Hambourg|Hamburgo, München|Munich|Múnich, Köln|Cologne|Colonia,
        Frankfurt|Frankfurt am Main|Francfort|Fráncfort, Stuttgart, Düsseldorf, Leipzig, Dortmund, Essen,
        Bremen|Brême, Dresden|Dresde, Hannover|Hanover|Hanovre, Nürnberg|Nuremberg|Núremberg, Duisburg, Bochum,
        Wuppertal, Bielefeld, Bonn, Münster, Mannheim, Karlsruhe, Augsburg|Augsbourg|Augsburgo, Wiesbaden,
        Mönchengladbach, Gelsenkirchen, Aachen|Aix-la-Chapelle|Aquisgrán, Braunschweig|Brunswick, Kiel, Chemnitz,
        Halle, Magdeburg, Freiburg|Freiburg im Breisgau, Krefeld, Mainz|Mayence|Maguncia, Lübeck, Erfurt, Rostock,
        Kassel, Potsdam, Saarbrücken|Sarrebruck, Oldenburg, Osnabrück, Heidelberg, Darmstadt, Regensburg, Würzburg,
        Oberhausen, Hagen, Paderborn, Ingolstadt, Ulm, Wolfsburg, Göttingen, Koblenz, Trier, Jena
    """,
    "Europe/Vienna": "Graz, Linz, Salzburg|Salzbourg|Salzburgo, Innsbruck, Klagenfurt",
    "Europe/Zurich": """
        Genève|Geneva|Genf|Ginebra, Basel|Bâle|Basilea, Lausanne|Lausana, Bern|Berne|Berna, Winterthur,
        Luzern|Lucerne|Lucerna, St. Gallen|Saint-Gall, Lugano
    """,
    "Europe/Paris": """
        Marseille|Marsella, Lyon, Toulouse, Nice|Nizza|Niza, Nantes, Montpellier, Strasbourg|Straßburg|Estrasburgo,
        Bordeaux|Burdeos, Lille, Rennes, Toulon, Reims, Saint-Étienne, Le Havre, Dijon, Grenoble, Angers, Nîmes,
        Clermont-Ferrand, Aix-en-Provence, Le Mans, Brest, Tours, Amiens, Limoges, Metz, Rouen, Orléans, Caen, Nancy,
        Perpignan, Besançon, Mulhouse, Avignon, Poitiers
    """,
    "Europe/Brussels": """
        Antwerpen|Antwerp|Anvers|Amberes, Gent|Ghent|Gand|Gante, Charleroi, Liège|Lüttich|Lieja,
        Brugge|Bruges|Brügge|Brujas, Namur, Leuven|Louvain|Löwen|Lovaina
    """,
    "Europe/Madrid": """
        Barcelona|Barcelone, Valencia|Valence, Sevilla|Seville|Séville, Zaragoza|Saragossa|Saragosse, Málaga, Murcia,
        Palma|Palma de Mallorca, Alicante, Bilbao, Córdoba|Cordoue, Valladolid, Vigo, Gijón, Vitoria|Vitoria-Gasteiz,
        A Coruña|La Coruña, Granada, Oviedo, Cartagena, Pamplona, San Sebastián|Donostia, Santander, Salamanca, León,
        Elche, Almería, Burgos, Cádiz, Santiago de Compostela
    """,
    "Atlantic/Canary": "Las Palmas|Las Palmas de Gran Canaria, Santa Cruz de Tenerife|Tenerife",
    "Europe/London": """
        Birmingham, Manchester, Leeds, Glasgow, Liverpool, Sheffield, Bristol, Edinburgh|Édimbourg|Edimburgo, Cardiff,
        Leicester, Coventry, Belfast, Nottingham, Newcastle|Newcastle upon Tyne, Southampton, Brighton, Plymouth,
        Aberdeen, Oxford, Cambridge, Bradford, Portsmouth, Norwich, Swansea
    """,
    "Europe/Dublin": "Cork, Limerick, Galway",
    "America/New_York": """
        New York City|NYC, Philadelphia|Philadelphie|Filadelfia, Washington|Washington DC|Washington D.C., Boston,
        Atlanta, Miami, Orlando, Tampa, Charlotte, Raleigh, Baltimore, Pittsburgh, Cleveland, Columbus, Cincinnati,
        Jacksonville, Buffalo
    """,
    "America/Chicago": """
        Houston, Dallas, San Antonio, Austin, Nashville, Memphis, Minneapolis, Milwaukee, St. Louis, Kansas City,
        Fort Worth, Omaha, Oklahoma City, New Orleans|La Nouvelle-Orléans|Nueva Orleans
    """,
    "America/Denver": "Salt Lake City, Albuquerque, El Paso",
    "America/Phoenix": "Tucson",
    "America/Los_Angeles": "San Francisco, San Diego, San Jose, Sacramento, Seattle, Portland, Las Vegas",
    "America/Toronto": "Montréal|Montreal, Ottawa, Québec|Quebec|Quebec City",
    "America/Edmonton": "Calgary",
    "America/Regina": "Saskatoon",
    "America/Mexico_City": "CDMX, Guadalajara, Puebla, León, Querétaro, Toluca",
    "America/Costa_Rica": "San José",
    "America/El_Salvador": "San Salvador",
    "America/Puerto_Rico": "San Juan",
    "America/Bogota": "Medellín, Cali, Barranquilla, Cartagena",
    "America/Caracas": "Maracaibo, Valencia",
    "America/Guayaquil": "Quito",
    "America/Lima": "Arequipa",
    "America/La_Paz": "Santa Cruz de la Sierra, Cochabamba",
    "America/Santiago": "Valparaíso, Concepción",
    "America/Argentina/Buenos_Aires": "La Plata, Mar del Plata",
    "America/Argentina/Cordoba": "Rosario",
    "America/Sao_Paulo": "Rio de Janeiro, Brasília, Belo Horizonte, Curitiba, Porto Alegre",
    "America/Bahia": "Salvador da Bahia",
    "Australia/Sydney": "Canberra, Newcastle",
    "Australia/Brisbane": "Gold Coast",
}

# A country that has none of these stands for all its zones. The likeliest come first.
MAIN_ZONES = """
    Europe/Berlin Europe/Madrid Europe/Lisbon Europe/Kyiv Asia/Nicosia Asia/Hebron Asia/Almaty Asia/Tashkent
    Asia/Shanghai Asia/Ulaanbaatar Asia/Kuala_Lumpur Pacific/Auckland Pacific/Port_Moresby Pacific/Majuro Pacific/Tahiti
    America/Argentina/Buenos_Aires America/Santiago America/Guayaquil America/Nuuk
    America/New_York America/Chicago America/Denver America/Los_Angeles America/Phoenix America/Anchorage
    Pacific/Honolulu
    America/Toronto America/Vancouver America/Edmonton America/Winnipeg America/Halifax America/Regina America/St_Johns
    America/Mexico_City America/Tijuana America/Hermosillo America/Cancun
    America/Sao_Paulo America/Manaus America/Rio_Branco
    Australia/Sydney Australia/Brisbane Australia/Perth Australia/Adelaide Australia/Darwin
    Europe/Moscow Asia/Yekaterinburg Asia/Novosibirsk Asia/Vladivostok
"""
