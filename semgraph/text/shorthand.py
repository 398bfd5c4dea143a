"""Short forms that people type, and what they stand for. The lists are model-written."""


def _table(text: str) -> dict[str, str]:
    """From entries such as `pls plz=please`, parted by commas."""
    entries = (entry.split("=") for entry in text.split(","))
    return {short: " ".join(long.split()) for shorts, long in entries for short in shorts.split()}


SHORTHAND = _table("""
    u ya yu=you, ur=your, urs=yours, r=are, y=why, pls plz plse pleez=please, thx thnx thanx tnx ty=thanks,
    cuz coz bcuz bcoz bc b/c=because, b4=before, abt=about, w/=with, w/o=without, ppl=people, tho=though,
    thru=through, til=until, wat wut=what, dat=that, wen=when, rly=really, prob prolly=probably, bday=birthday,
    msg=message, msgs=messages, txt=text, txts=texts, dm=message, dms=messages, pic=picture, pics=pictures,
    vid=video, vids=videos, acct=account, accts=accounts, appt=appointment, appts=appointments, amt=amount,
    qty=quantity, pkg=package, svc=service, cust=customer, mgr=manager, mgmt=management, dept=department,
    govt=government, flt=flight, flts=flights, tix=tickets, tkt=ticket, pwd=password, convo=conversation,
    hrs=hours, mins=minutes, secs=seconds, wk=week, wks=weeks, wknd=weekend, yr=year, yrs=years, mth=month, mths=months,
    2day=today, 2nite 2night tonite=tonight, nite=night, tmrw tmr tmw 2moro 2morrow=tomorrow, gr8=great, l8=late,
    l8r=later, luv=love, bf=boyfriend, gf=girlfriend, fav fave=favourite, sry=sorry, srsly=seriously, agn=again,
    im=i 'm, ive=i 've, youre=you 're, youve=you 've, theyre=they 're, theyve=they 've, thats=that 's,
    whats=what 's, theres=there 's, hes=he 's, shes=she 's, dont=do n't, doesnt=does n't, didnt=did n't,
    cant=ca n't, wont=wo n't, isnt=is n't, arent=are n't, wasnt=was n't, werent=were n't, aint=ai n't,
    hasnt=has n't, havent=have n't, hadnt=had n't, couldnt=could n't, wouldnt=would n't, shouldnt=should n't,
    lol lmao rofl haha hahaha omg smh wtf btw fyi imo imho tbh idk xx xxx xo xoxo=#, n/a=#
""")

# These mean "no answer" when they are a whole text.
PLACEHOLDERS = frozenset({"na", "n.a", "nan", "nil", "null", "none", "tba", "tbc", "tbd", "x", "blank"})

# After a number. `m`, `s`, `k` and `in` mean too many things to be here.
UNITS = _table("""
    mcg ug μg=micrograms, mg=milligrams, g gm=grams, kg kgs=kilograms, oz=ounces, lb lbs=pounds, ml=milliliters,
    cl=centiliters, dl=deciliters, l ltr=liters, gal=gallons, tsp=teaspoons, tbsp=tablespoons, nm=nanometers,
    μm=micrometers, mm=millimeters, cm=centimeters, km kms=kilometers, ft=feet, yd yds=yards, mi=miles,
    mph=mph, kph kmh=kph, rpm=rpm, psi=psi, ms=milliseconds, sec secs=seconds, min mins=minutes, h hr hrs=hours,
    wk wks=weeks, yr yrs=years, kb=kilobytes, mb=megabytes, gb=gigabytes, tb=terabytes, hz=hertz, khz=kilohertz,
    mhz=megahertz, ghz=gigahertz, kv=kilovolts, mv=millivolts, kw=kilowatts, mw=megawatts, hp=horsepower,
    db=decibels, kcal=kilocalories, cal=calories
""")

# After an amount of money.
MULTIPLES = _table("k=thousand, m mn mln=million, b bn bln=billion, tn=trillion")
