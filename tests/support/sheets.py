"""Class lists, in the forms that the platforms export."""

MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"\n'
    '"Participant 11","Ana Pérez",ana@u.edu,"Submitted for grading","Team A",,10.00,Yes,'
    '"Tuesday, 1 December 2026, 9:00 AM",-,\n'
    '"Participant 12","Bo Li",bo@u.edu,"Submitted for grading","Team A",,10.00,Yes,-,-,'
    '"Two\nlines, and a ""quote"""\n'
    '"Participant 13","Cy Young",cy@u.edu,"No submission",'
    '"Not a member of any group, so unable to make submissions.",,10.00,Yes,-,-,\n'
)
GERMAN_MOODLE = (
    'ID,"Vollständiger Name",Matrikelnummer,Status,Bewertung,Bestwertung,'
    '"Bewertung kann geändert werden","Zuletzt geändert (Bewertung)"\n'
    'Teilnehmer/in11,"Ana Pérez",7001,"Zur Bewertung abgegeben",,"10,00",Ja,-\n'
    'Teilnehmer/in12,"Bo Li",7002,"Zur Bewertung abgegeben",,"10,00",Ja,-\n'
    'Teilnehmer/in13,"Cy Young",7003,"Keine Abgabe",,"10,00",Ja,-\n'
)
ANONYMOUS_MOODLE = (
    'Identifier,Status,Grade,"Maximum grade","Grade can be changed","Last modified (grade)"\n'
    '"Participant 11","Submitted for grading",,10.00,Yes,-\n'
    '"Participant 12","Submitted for grading",,10.00,Yes,-\n'
    '"Participant 13","No submission",,10.00,Yes,-\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Blackjack (71),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,20.00,10.00,(read only)\n"
    '"Pérez, Ana",11,7001,ana,Lab 1,18.50,,92.50\n'
    '"Li, Bo",12,7002,bo,Lab 1,EX,,\n'
    '"Young, Cy",13,7003,cy,Lab 2,9.00,,45.00\n'
    '"Student, Test",99,,0f3a9c,Lab 1 and Lab 2,,,\n'
)
