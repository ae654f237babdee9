#include "common/prose/abbreviation_lists.h"

#include <string.h>

static const struct abbreviation_lists languages[] = {
    {"ca", .titles = "Dr Dra Excm Hble Mn Mr Prof Sr Sra Sres Srs St Sta av avda cf p.ex",
     .before_numbers = "aprox art cap fig núm p pàg pàgs pp tel vol", .others = "Cia Inc ed",
     .openers = "A Aquest Aquesta Aquests Així Això Al Amb Ara Com De El Ell Ella Els En Es Hi I "
                "Ja La Les No Per Però Quan Segons Si També Tot Un Una Va És"},
    {"de",
     .titles = "Dipl Dr Fr Frl Hl Hr Hrn Ing Mag Mr Mrs Prof St bspw bzgl bzw ca d.h ehem einschl "
               "evtl exkl ggf inkl insb lt o.g sog u.a v.a vgl vs z z.B z.T zzgl",
     .before_numbers = "Abb Abs Anm Apr Art Aufl Aug Bd Dez Feb Jan Kap Nov Nr Okt Sep Sept Tab "
                       "Tel Ziff geb gest max min mind op rd",
     .others = "Bros Co Corp Hrsg Inc Jh Jr Ltd Mill Min Mio Mrd Std Str Tsd a allg amerik b d dt "
               "engl etc ev frz gegr gem griech h kath lat med n o rer röm s u usw v",
     .openers = "Aber Alle Allerdings Als Also Am An Anschließend Auch Auf Aus Außerdem Bei Beim "
                "Bereits Bis Da Dabei Dadurch Dafür Daher Damit Danach Dann Darauf Das Dazu Dem "
                "Den Denn Der Deshalb Die Dies Diese Dieser Dieses Doch Dort Du Durch Ein Eine "
                "Einen Er Erst Es Für Heute Hier Ich Ihr Ihre Im In Insgesamt Jetzt Man Mein Meine "
                "Mit Nach Nachdem Neben Nicht Noch Nun Nur Schon Sein Seine Seit Sie So Später Um "
                "Und Unter Viele Vom Von Vor Warum Was Wenn Wer Wie Wir Während Zu Zudem Zum Zur "
                "Zwar Über",
     .has_dotted_ordinals = true},
    {"en",
     .titles = "Adm Amb Brig Capt Cdr Cmdr Col Cpl Dr Drs Fr Ft Gen Gov Hon Insp Lieut Lt Maj "
               "Messrs Mlle Mme Mr Mrs Ms Msgr Mt Pres Prof Pvt Rep Reps Rev Rt Sen Sens Sgt Supt "
               "cf e.g i.e v viz vs",
     .before_numbers = "Apr Aug Dec Feb Jan Jul Jun Mar No Nos Nov Oct Sep Sept approx art c ca ch "
                       "chap eq est ext fig figs no op p para pp sec tel vol vols",
     .others = "Assn Ave Blvd Bros Calif Co Corp Dept Esq Fla Inc Jr Ltd Rd Sr St Univ al ed eds",
     .openers = "A According After All Also Although An And Another As At Because Both But By Did "
                "Do Each Even For From He Her Here His How However I If In Is It Its Let Many "
                "Meanwhile More Most My No Not Now On One Our Please She Since So Some Such That "
                "The Their Then There These They This Those Thus To We What When Where While Who "
                "Why With Yet You Your"},
    {"es",
     .titles = "Arq Av Avda Dr Dra Dña Excma Excmo Gral Ilmo Ing Lic Mons Mr Prof Sr Sra Sras Sres "
               "Srta St Sta Sto cf ej p.ej vs",
     .before_numbers = "aprox art arts cap fig no núm p pp pág págs tel vol",
     .others = "Cía EE Inc Jr Ltda UU Ud Uds Vd Vds a d ed",
     .openers = "A Además Al Aunque Como Con Cuando De Desde Después Durante El Ella En Entre Es "
                "Esta Este Esto Fue Hay La Las Lo Los Me No Para Pero Por Se Según Si Sin Su Sus "
                "También Tras Un Una Y Ya Yo Él"},
    {"fr", .titles = "Dr M MM Me Mgr Mlle Mlles Mme Mmes Mr Pr Prof St Ste apr av cf vs",
     .before_numbers = "art avr chap déc env fig févr janv juil no nov oct p pp sept tél vol",
     .others = "Cie Inc Jr bd coll ex éd",
     .openers = "Après Au Avec C Ce Cela Ces Cet Cette Comme D Dans De Depuis Des Elle Elles En Et "
                "Il Ils J Je L La Le Les Lors Mais Nous On Par Pour Puis Quand Sa Selon Ses Si Son "
                "Sur Un Une Vous À"},
    {"it",
     .titles = "Dr Mr On St arch avv cfr dott dott.ssa geom ing mons prof prof.ssa rag sen sig "
               "sig.ra sigg vs",
     .before_numbers = "art artt ca cap fig n nn nr num p pag pagg par pp tab tel vol",
     .others = "Inc Jr es on",
     .openers = "A Al Alla Anche Che Ci Come Con Da Dal Dopo E Egli Gli Ha I Il In Io L La Le Lo "
                "Ma Nel Nella Non Per Poi Quando Questa Questo Se Secondo Si Un Una È"},
    {"nl",
     .titles = "St bijv bv ca d.w.z dhr dr drs ds excl incl ing ir jhr m.b.t mevr mgr mr mw o.a "
               "prof resp t.o.v vgl vs zgn",
     .before_numbers = "art blz fig max nr p pag tel", .others = "Chr Inc Jr Ph Th jr mld mln v",
     .openers = "Als Bij Daar Daarna Dan Dat De Deze Die Dit Door Een En Er Het Hij Ik In Je Maar "
                "Met Na Nu Om Ook Op Toen Volgens Voor Wat We Wij Ze Zij Zijn Zo"},
    {"pt",
     .titles = "Av Dr Dra Eng Exma Exmo Gen Mr Pe Prof Profa Sr Sra Sras Srs Srta St Sta Sto cf dr "
               "dra eng p.ex prof sr sra vs",
     .before_numbers = "aprox art arts cap fig n núm p pp pág págs tel vol",
     .others = "Cia Inc Jr Lda Ltda ed ex",
     .openers = "A Além Ao As Com Como De Depois E Ela Ele Eles Em Entre Essa Esse Esta Este Eu "
                "Foi Há Isso Isto Já Mas Na No Não O Os Para Por Quando Se Segundo Sua Também Um "
                "Uma É"},
    {"ru", .titles = "акад ген доц напр пер пл проф св ср т.е т.к т.н тов ул",
     .before_numbers = "гл ок рис с ст стр табл тел ч",
     .others = "Дж англ греч г д им лат млн млрд нем оз п пос р ред руб см т тыс фр франц",
     .openers = "А Будучи Был Была В Во Все Для До Его Если Ее Её За И Из К Как Когда Кроме Мы На "
                "Не Но О Однако Он Она Они Оно От По После При С Со Среди Так Также То У Что Эта "
                "Эти Это Этот Я"},
    {"tr", .titles = "Av Doç Dr Hz Mr Op Org Prof Sn St Uzm Yrd bkz örn",
     .before_numbers = "No s tel", .others = "Apt Bul Cad Ltd Mah Sok Şti vb vs yy",
     .openers = "Ama Ancak Ayrıca Ben Bir Biz Bu Bunu Bunun Böylece Daha Fakat Her Ne O Onun Sen "
                "Sonra Ve Yani Çünkü Şimdi Şu",
     .has_dotted_ordinals = true},
};

const struct abbreviation_lists *abbreviation_lists_of(const char *code) {
    static const struct abbreviation_lists none = {"", "", "", "", "", false};
    for (size_t i = 0; i < sizeof languages / sizeof *languages; i++)
        if (strcmp(languages[i].code, code) == 0) return &languages[i];
    return &none;
}
