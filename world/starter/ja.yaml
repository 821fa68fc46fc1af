# The starter world. en.yaml is the same pack: keep the keys, steps and numbers of the two alike.
format: fleet-voyage-pack
version: 1
name: かえり潮の海
language: ja
description: 海でなくしたものは、いつか潮に乗って帰ってくる。そう信じられている群島を舞台にした、はじめての船団のための世界。

items:
  - name: 富士壺の塊
    kind: treasure
    price: 3
    purchasable: false
    description: 振ると、中で何かが鳴る。帰帆島のペル博士なら調べてくれる。
    secret: true
  - name: 蝋封の壺
    kind: treasure
    price: 3
    purchasable: false
    description: 封は三重。帰帆島のペル博士なら、割らずに開けられる。
    secret: true
  - name: 段々島の干し柿
    kind: treasure
    price: 6
    category: specialty
    purchasable: false
    description: 上の段ほど甘い。下の段の者は認めない。
    secret: true
  - name: 帰ってきた銀匙
    kind: treasure
    price: 8
    category: relic
    purchasable: false
    description: 柄の頭文字に、心当たりのある者はもういない。
    secret: true
  - name: 昇り雨の小瓶
    kind: treasure
    price: 30
    category: wonder
    purchasable: false
    description: 逆さに置かないと、こぼれる。
    secret: true
  - name: 声の入った貝
    kind: treasure
    price: 45
    category: cursed
    purchasable: false
    description: 耳に当てると、知らない人が夕飯に呼んでいる。
    secret: true
  - name: 夜の切れ端
    kind: treasure
    price: 70
    category: wonder
    purchasable: false
    description: 畳めば懐に入る。広げると、昼でも星が出る。
    secret: true
  - name: 山羊王の鈴
    kind: world_item
    price: 20
    category: legend
    wit: 1
    purchasable: false
    description: 鳴らすと、どんな崖にも道があるような気がしてくる。
    secret: true
  - name: かえり潮の時計
    kind: world_item
    price: 60
    category: oopart
    wit: 2
    intel: 2
    craft: 1
    purchasable: false
    description: 時刻は教えない。あとどれだけ待てばいいかを教える。
    secret: true
  - name: 消えない熾
    kind: world_item
    price: 60
    category: wonder
    culture: 2
    wit: 2
    purchasable: false
    description: 懐炉ほどの熱しかない。闇はそれでも道をあける。
    secret: true
  - name: 海燕号の消印
    kind: world_item
    price: 150
    category: legend
    culture: 3
    wit: 3
    intel: 3
    purchasable: false
    description: これを押したものは、必ず届く。
    secret: true
  - name: 継ぎ接ぎの早舟
    kind: ship
    price: 6
    crew: 12
    power: 6
    purchasable: false
    description: 板の一枚ずつに、別の船の名がある。
    secret: true
  - name: 差押え艇
    kind: ship
    price: 12
    crew: 20
    power: 12
    purchasable: false
    description: 備品のすべてに番号札。錨にも、猫にも。
    secret: true
  - name: 提灯舟
    kind: ship
    price: 9
    crew: 16
    power: 9
    purchasable: false
    description: 竿の先の灯は、遠目には港に見える。
    secret: true
  - name: 鉄蟹の殻
    kind: weapon
    price: 30
    crew: 30
    power: 24
    purchasable: false
    description: 中から漕げば動く。横にだけ。
    secret: true
  - name: 空の丸木舟
    kind: ship
    price: 12
    crew: 20
    power: 12
    purchasable: false
    description: 漕ぎ手の掛け声を、半拍遅れて真似る。
    secret: true
  - name: 新品の古軍艦
    kind: ship
    price: 18
    crew: 30
    power: 18
    purchasable: false
    description: 百年前の型。塗料がまだ乾いていない。
    secret: true
  - name: 煤色の艦
    kind: ship
    price: 24
    crew: 40
    power: 24
    purchasable: false
    description: 艦内のどこにも、灯具を掛ける釘がない。
    secret: true
  - name: 錨の巨人
    kind: weapon
    price: 60
    crew: 60
    power: 45
    purchasable: false
    description: なくされた錨が、三千本からまって立っている。
    secret: true

factions:
  - name: 潮便局
    public: true
    text: 海から帰ってきたものを、持ち主へ届ける役所。受取人が死んでいれば孫を探す。給金は安く、配達をあきらめた例はない。
    masters_text: 正しさが人を傷つけても届ける。依頼の出どころに。金ではなく信用で報いる。
  - name: 天秤商会
    public: true
    text: 保険と金貸しと引き揚げの元締め。難破した家に真っ先に金を届け、真っ先に取り立てにも来る。
    masters_text: 嘘はつかず、契約は必ず守る。群島の病院も防波堤も商会の金でできた。悪役ではなく、高くつく味方として。
  - name: 赤襷衆
    public: true
    text: 差押えの赤札を縫い合わせて襷にした、夜逃げの船乗りたち。商会の船を襲い、腹が減ればほかの船も襲う。
    masters_text: 半分は子どもと年寄り。冬を越す米がいつも足りない。義賊と追いはぎの間で揺らす。
  - name: 熾守
    public: true
    text: 闇の海のふちに火舟を並べ、夜が広がらないよう焚きつづける人々。炭を乞うときだけ港へ来る。
    masters_text: 火舟は百年で六十艘から十九艘に減った。闇が忘れられたものの溜まり場だと知っている。

places:
  - name: 迷子の浮標
    row: 0
    danger: 3
    spot: C1
    text: 鎖の切れた大浮標。どの海にも現れ、鐘の下には迷った船の伝言がびっしり結んである。
    masters_text: 好きな場所へつなげる辻。別の船団の伝言や、次の話の糸口を結んでおく。
  - name: 墨の海
    row: 1
    danger: 5
    spot: A6
    faction: 熾守
    text: 火舟の列を越えると、正午でも自分の手が見えない。汲んだ水で字が書ける。
    masters_text: 誰にも思い出されなくなったものが溶けている。名を呼ばれたものは形を取り戻す。
  - name: 口閉じ島
    row: 2
    danger: 4
    spot: A4
    text: 白い貝に覆われた島。鳥も鳴かない。ここで出した声は、持ち主のもとへ戻らない。
    masters_text: 貝が声を食べ、その声で次の獲物を呼ぶ。筆談で宣言させると盛り上がる。
  - name: 鋸の瀬戸
    row: 3
    danger: 3
    spot: B5
    faction: 赤襷衆
    text: 潮が変わるたび、岩の歯が船底を挽く。通れば三日の近道になるので、残骸は絶えない。
    masters_text: 奥の入江に赤襷衆の村がある。偽灯団は衆を追われた者たちで、両者は仲が悪い。
  - name: 山羊ヶ島
    row: 4
    danger: 2
    spot: B2
    text: 人が去って四十年。役場にも学校にも山羊が住み、朝には鈴の音で一斉に登庁する。
    masters_text: 村は借金で島ごと差し押さえられた。商会は燐鉱を、元の島民は墓参りを望んでいる。
  - name: 昼寝灘
    row: 5
    danger: 2
    spot: B3
    text: 風も潮もここで休む。かえり潮の荷が、油のような水面に何年も浮かんでいる。
    masters_text: 何を漂わせてもよい。持ち主のある品を置き、届けるか売るかを選ばせる。
  - name: 帰帆島
    row: 6
    danger: 1
    spot: C3
    faction: 潮便局
    public: true
    text: 船団の母港。毎朝、浜に帰ってきた品が並べられ、町じゅうが朝飯の前に見にくる。
    masters_text: 局、造船所、ペル博士の家がある。かえり潮が始まったのは三十年前だが、みな昔からだと思っている。
  - name: おつかい水道
    row: 7
    danger: 1
    spot: C4
    public: true
    text: 帰帆島と段々島の間の穏やかな海。子どもがたらいで醤油を借りに渡る。
    masters_text: 新しい船団の練習場。失敗は笑い話で済ませ、噂をひとつ持ち帰らせる。
  - name: 段々島
    row: 8
    danger: 1
    spot: D4
    faction: 天秤商会
    public: true
    text: 浜から頂まで三百段の畑。泉は頂にひとつきりで、島の話題はいつも水の順番だ。
    masters_text: 上の段は古い家、下の段は山羊ヶ島から来た家。土地はすべて商会の抵当に入っている。
  - name: 余白海
    row: 9
    danger: 2
    spot: D2
    text: 海図の端、題字と方位盤で隠されていた海。製図師は、知らないとは書きたくなかった。
    masters_text: 測るまで形が決まらない。船団がつけた名は、そのまま世界誌に載せるとよい。
  - name: 傘の木島
    row: 10
    danger: 3
    spot: E1
    text: 一本の木が島全体に傘をさしている。枝の上に湖があり、根の下には雨を知らない森がある。
    masters_text: 木は古い揚水機械を呑みこんで育った。鉄蟹はその整備係で、今も勤務中。
  - name: 昇り雨の海
    row: 11
    danger: 3
    spot: E3
    text: 雨が海から空へ降る。雲の腹には、魚の影と、ときどき船の影がある。
    masters_text: 軽いものから昇る。帽子、小舟、悩みのない者の順。かえり潮の荷はこの雲で運ばれる。
  - name: 昨日島
    row: 12
    danger: 4
    spot: E5
    text: いつ訪ねても祭りの前日。提灯は吊られ、餅はつかれ、祭りは来ない。
    masters_text: 百年前、祭りの朝に艦隊が来ると知った島長が時計を止めた。気づいているのはアスだけ。
  - name: 留め置き島
    row: 13
    danger: 5
    spot: B6
    text: 闇の底に、棚だけでできた島がある。海でなくされたものが、すべて札をつけて並んでいる。
    masters_text: かえり潮の源。仕分けているのはイサナ船長。物語の結末は船団ごとに違うので、島の外では断定しない。

people:
  - name: 老水夫ゴンザ
    text: 新しい船団の初航海に、頼まれなくても乗ってくる。指は八本、助言は無数。
    masters_text: 熱を出して海燕号に乗りそこねた。以来、新人を一人でも多く帰そうとしている。
  - name: トモエ局長
    text: 潮便局の長。群島の全員の筆跡を覚えている。
    masters_text: 帰ってくる品の札が誰の字か、三十年前から気づいていて黙っている。
  - name: 査定人クイル
    text: 商会の査定人。何を見ても値段を言う。夕日は無料だと残念がる。
    masters_text: 規則の穴を探して遺族に金を回している。書類を見せられると、見なかったことにはできない。
  - name: 赤襷のアカネ
    text: 赤襷衆の頭。奪った船には必ず、帰れるだけの水を残す。
    masters_text: イサナの娘。父の船の借金を九つで継いだ。父を憎むことで生きてきた。
  - name: イサナ船長
    text: 三十年前に消えた郵便船、海燕号の船長。遅配は一度もなかった。
    masters_text: 闇が広がる理由を知り、忘れ物を送り返すために残った。娘への手紙だけが書けない。
  - name: 熾守のオキ婆
    text: いちばん闇に近い火舟の主。眉は五十年前に焦げたきりだ。
    masters_text: もう目が見えず、火は頬で見る。跡継ぎを探しているが、自分からは頼まない。
  - name: ペル博士
    text: 漂着物の学者。たいていのものは、舐めれば年代がわかるという。
    masters_text: 未鑑定の品はここへ。船酔いがひどく、海の話を聞くためなら何でも教える。
  - name: 船匠テツ
    text: 帰帆島の造船所の親方。褒めるときは「沈まん」と言う。
    masters_text: 海燕号を造った。自分の腕のせいで沈んだのかを知りたくて、潮時計を考えた。
  - name: 水番のスズ
    text: 段々島の水門の鍵を預かる十六歳。誰とも親戚でないので選ばれた。
    masters_text: たらいで流れ着いた子。誰かの「なくしたもの」かもしれず、迎えが来るのを恐れている。
  - name: 行商人モグ
    text: 品物で沈みかけた小舟で、どんな海にも先回りしている。
    masters_text: 品は本物、説明は嘘。同じ顔の七人きょうだいである。
  - name: ハロウ提督
    text: 商会の取立船隊を率いる。砲撃の前に、必ず明細を読み上げる。
    masters_text: 弟の船は赤襷衆に積荷を奪われ、その冬に沈んだ。恩も恨みも帳簿どおりに返す。
  - name: 昨日島のアス
    text: 祭りの前日の島で、ひとりだけ退屈している子ども。
    masters_text: 百年ぶんの同じ日を覚えている。ぐらぐらの乳歯が抜けるところを見たい。

npc_fleets:
  - name: 網泥棒
    units: [伝馬船×2]
    values: {arms: 2, wit: 2}
    aim: strongest
    nerve: at_first_loss
    template: true
    text: 他人の網を、持ち主より早起きして揚げる連中。
    masters_text: 最初の戦闘に。旗艦に石を投げるだけで、一艘やられれば逃げる。
    weak_spot: 魚を積みすぎている。
  - name: 赤襷の早舟隊
    units: [継ぎ接ぎの早舟×3]
    values: {arms: 85, wit: 4, craft: 4, intel: 4}
    aim: weakest
    nerve: at_first_loss
    template: true
    text: 大砲の下へもぐりこみ、小舟から狙う。
    masters_text: 武力の高さは操船の腕。舟そのものは安い。一艘失えば仲間を拾って退く。
    weak_spot: 落ちた仲間を必ず拾いに戻る。
  - name: 商会の取立船隊
    units: [差押え艇×2]
    values: {arms: 125, wit: 6, craft: 8, intel: 10}
    aim: weakest
    nerve: at_half
    template: true
    text: 灰色の艇が二隻。撃った弾の代金も請求してくる。
    masters_text: 新しい旗艦と互角。損が見込みを超えた時点で引き揚げる。
    weak_spot: 差押え品には傷をつけられない。
  - name: 偽灯団
    units: [提灯舟×3]
    values: {arms: 110, wit: 8, craft: 6, intel: 12}
    aim: weakest
    nerve: without_leader
    template: true
    text: 港の灯を真似て、船を岩へ誘う。
    masters_text: 水路を知るのは先頭の舟だけ。それを失うと散る。
    weak_spot: 自分の灯で、目がくらんでいる。
  - name: 鉄蟹
    units: [鉄蟹の殻]
    values: {arms: 95, wit: 3, craft: 50, intel: 5}
    aim: weakest
    template: true
    text: 納屋ほどの蟹。動くものを見ると、分解して掃除しようとする。
    masters_text: 悪意はない。硬く、逃げない。旗艦には歯が立たないが、小舟には致命的。
    weak_spot: 腹に点検蓋がある。
  - name: 木霊舟
    units: [空の丸木舟×3]
    values: {arms: 150, wit: 12, craft: 5, intel: 25}
    aim: weakest
    nerve: at_half
    template: true
    text: 誰も乗っていない舟が、こちらの号令を叫びながら来る。
    masters_text: 偽の号令で同士討ちを起こす。旗艦だけの船団にも危険。
    weak_spot: 手旗は真似できない。
  - name: 明朝の艦隊
    units: [新品の古軍艦×2]
    values: {arms: 165, wit: 10, craft: 10, intel: 20}
    aim: weakest
    nerve: at_half
    template: true
    text: 昨日島の沖で、百年のあいだ夜明けを待っている。
    masters_text: 命じた国はもう無い。沈めても、翌日には元どおり並んでいる。
    weak_spot: 毎日、同じ順に舵を切る。
  - name: 無灯艦隊
    units: [煤色の艦×3]
    values: {arms: 185, wit: 15, craft: 10, intel: 45}
    aim: weakest
    nerve: at_half
    template: true
    text: 星が欠けることでしか、居場所がわからない。
    masters_text: 名を忘れられた船たち。灯を憎むのではなく、欲しがって押し寄せる。育った船団向け。
    weak_spot: 船名を呼ばれると、動きが止まる。
  - name: 門番
    units: [錨の巨人]
    values: {arms: 190, wit: 10, craft: 20, intel: 40}
    aim: weakest
    template: true
    text: 留め置き島の入口に立つ、錨の巨人。
    masters_text: 受取人でない者を通さない。一撃が重い。倒れても、錨はまた集まる。
    weak_spot: 左膝の錨だけ、まだ鎖が船につながっている。
  - name: 老艦テツアゴ
    units: [乙級]
    values: {arms: 10, wit: 4, craft: 10, intel: 4}
    text: 終戦を知らされないまま、瀬戸を封鎖しつづける無人の戦艦。
    masters_text: 世界に一隻きり。傷は残り、誰かが倒せば全員にとって終わる。旗艦を狙う。
    weak_spot: 後部砲塔に海鵜が巣をかけている。

marks:
  - name: 局の信用
    text: 届けたものの数だけ、局は覚えている。
    masters_text: 3以上で、留め置き島の門を配達人として通れる。
  - name: 商会の信用
    text: 商会の帳簿の、あなたの頁。
    masters_text: 2以上で、商会の船が便宜を図る。
  - name: 赤襷の恩
    text: 赤襷衆は、借りだけは踏み倒さない。金でなければ。
    masters_text: 1以上で、早舟隊は襲わず、水路を教える。
  - name: 火の縁
    text: 熾守の火に、炭を足したことがある。
    masters_text: 1以上で、闇の中で火を分けてもらえる。
  - name: 追い風
    lasts: 2
    check: standard
    text: 何をやっても、少しうまくいく。
    masters_text: 親切への小さな報いに。
  - name: かすれ声
    lasts: 2
    check: standard
    text: 号令が、隣の者にも届かない。
    masters_text: 負の値で与える。
  - name: 海燕号の行方
    secret: true
    text: 物語をどこまで追ったか。
    masters_text: 各話の冒頭で1増える。途中で退いても次の話へ進める。
  - name: 日誌の扱い
    secret: true
    text: 海燕号の日誌をどうしたか。
    masters_text: 1は公表、2は焼却、3は商会へ売却。0は手に入れていない。
  - name: アカネの行方
    secret: true
    text: 瀬戸でどちらについたか。
    masters_text: 1は自由の身、2は商会の獄中。0は決着を見ていない。
  - name: 時計の完成
    secret: true
    text: 潮時計ができあがった。
    masters_text: 造船所のシナリオを閉じる。
  - name: 護衛の回数
    text: 米船を連れて出た回数。
    masters_text: 強い船団には危険のない仕事なので、10で打ち止めにする。
  - name: 火継ぎの回数
    text: 火壺を預かって出た回数。
    masters_text: 強い船団には危険のない仕事なので、10で打ち止めにする。

tables:
  - name: かえり潮の荷
    text: 潮が運んでくるもの。
    masters_text: 危険度1と2の小さな褒美に。
    rows:
      - roll: 1
        text: 長靴の左。局には右が四百足ある。
      - roll: 2
        text: 財布。中の紙幣は溶け、銅貨は無事だ。
        effects: [{assets: 3}]
      - roll: 3
        text: 石炭がひと袋。札に「落とし主不明」。
        effects: [{fuel: 5}]
      - roll: 4
        text: 銀の匙が一本、きれいに磨かれている。
        effects: [{give: 帰ってきた銀匙}]
      - roll: 5
        text: 瓶の中に、漁場の覚え書き。
        effects: [{give: 漁師の覚え書き}]
      - roll: 6
        text: 富士壺だらけの何か。
        effects: [{give: 富士壺の塊 → 虹色珊瑚}]
  - name: 難破船の船倉
    text: 沈んだ船に残っているもの。
    masters_text: 危険度3と4の褒美に。
    rows:
      - roll: 1
        text: 樽がひとつだけ、割れずに残っていた。
        effects: [{give: 火山島の糖蜜酒}]
      - roll: 2
        text: 油紙の中の反物は、色ひとつ褪せていない。
        effects: [{give: 群島の藍染}]
      - roll: 3
        text: 給金箱。支給日の前日だったらしい。
        effects: [{assets: 25}]
      - roll: 4
        text: 船長の枕の下に、黒い粒がひとつ。
        effects: [{give: 黒真珠}]
      - roll: 5
        text: 厳重に封をした壺が、寝台に縛りつけてある。
        effects: [{give: 蝋封の壺 → 瓶詰めの凪}]
      - roll: 6
        text: 羅針儀の台に、富士壺の塊が載っている。
        effects: [{give: 富士壺の塊 → 星読みの羅針盤}]
  - name: 引き取り手のない棚
    text: 持ち主を覚えている者が、もういない品。
    masters_text: 危険度5の褒美に。
    rows:
      - roll: 1
        text: 滅んだ国の、最後の給料。
        effects: [{give: 海賊の金貨箱}]
      - roll: 2
        text: 誰かが見そこねた夜。
        effects: [{give: 夜の切れ端}]
      - roll: 3
        text: 壺の中で、何かが回る音がする。
        effects: [{give: 蝋封の壺 → 止まらない歯車}]
      - roll: 4
        text: 鯨のほうがなくした銛。
        effects: [{give: 伝説の銛}]

projects:
  - name: 潮時計
    goal: 5
    check: development
    danger: 1
    cost: 10
    text: なくしたものがいつ帰るかを指す時計。図面はテツの頭の中にある。
    masters_text: 造船所のシナリオで進む。二回から五回の航海で完成する。
    done:
      text: 針が動いた。テツは海燕号の釘を一本載せ、針が「未定」で止まるのを見た。「沈んどらん」。時計はあなたにくれた。
      effects: [{give: かえり潮の時計}, {dsp: 2}, {mark: 時計の完成}]

expeditions:
  - key: first-voyage
    title: はじめての配達
    main_action: explore
    summary: 小包をひとつ、向かいの島まで。遊び方を覚える十分ほどの航海。旗艦だけで安全に行ける。短艇を編成に入れると、試せることがひとつ増える。
    danger: 1
    place: おつかい水道
    start: quay
    steps:
      quay:
        text: |-
          舫いを解く寸前、小包を抱えた老人が勝手に乗りこんできた。「ゴンザだ。初航海には俺がつく。この海じゃ、なくしたものは潮に乗って帰ってくる。それを届けるのが最初の仕事だ」
          「やることは下から選べ。ボタンを押しても、日誌に【小包の札を読む】と書いてもいい。ほかのことを書けば、マスターが裁いてくれる」
        effects: [{discover: 老水夫ゴンザ}]
        choices:
          - label: 小包の札を読む
            text: 几帳面な字で「段々島、ハナ様。五十一年前、桟橋にて紛失」。誰が札を書くのかと訊くと、ゴンザは海のほうを向いた。
            go: shoal
          - label: すぐに出航する
            text: 汽笛が鳴り、浜の子どもが手を振る。「せっかちは嫌いじゃない。段々島のハナさん宛てだ」
            go: shoal
      shoal:
        text: |-
          行く手に砂州が横たわる。「判定だ。ふだんは文化と機転を足して出す。その数が達成値に届けば、賽も振らずに成功よ」
          「届かなけりゃ、達成値の半分の目があるDSダイスを足す。ただし1が出たら失敗だ。見込みはボタンに書いてある。ここは砂だ、しくじっても恥をかくだけさ」
        choices:
          - label: 砂州の切れ目を読む
            check: standard
            tiers:
              - target: 4
                hint: 広い水路を行く
                success:
                  text: 水の色の濃いところを、船はすんなり抜けた。「堅いな。長生きするぞ」
                  effects: [{assets: 3}]
                  go: drift
                failure:
                  text: 船はやさしく乗り上げた。満ち潮を待つ横を、たらいの子どもが追い越していく。「失敗しても話は進む。覚えとけ」
                  go: drift
              - target: 7
                hint: 漁師の近道を行く
                success:
                  text: 両舷に砂を見ながら抜けた。あとをついてきた漁船が、案内賃を投げてよこす。
                  effects: [{assets: 8}]
                  go: drift
                failure:
                  text: 船はやさしく乗り上げた。満ち潮を待つ横を、たらいの子どもが追い越していく。「失敗しても話は進む。覚えとけ」
                  go: drift
              - target: 10
                hint: 誰も通らない筋を行く
                success:
                  text: 竜骨が一度だけ砂を撫でた。舞い上がった砂の中に、銀の匙が光る。
                  effects: [{assets: 5}, {give: 帰ってきた銀匙}]
                  go: drift
                failure:
                  text: 船はやさしく乗り上げた。満ち潮を待つ横を、たらいの子どもが追い越していく。「失敗しても話は進む。覚えとけ」
                  go: drift
      drift:
        text: |-
          岩の根で、木箱が波に揉まれている。ゴンザの声が低くなった。「岩は砂とは違う。損害1につき、1人死ぬ。先に死ぬのは小舟の者で、人の欠けた舟は修理するまで動かん」
          「旗艦で死人が出たら、その場で撤退、リザルトも無しだ。だから危ない海へは小舟を連れていく。連れていくからには、顔を覚えておけ」
        choices:
          - label: 竿で届くまで待つ
            text: 半刻待つと、箱は自分から寄ってきた。「待つのも腕だ」
            effects: [{table: かえり潮の荷}]
            go: pier
          - label: 編成した短艇を岩へ出す
            requires: [{item: 短艇}]
            check: standard
            tiers:
              - target: 7
                hint: 失敗すると損害1。短艇が編成に無ければ強制撤退
                success:
                  text: 引き波に合わせて漕ぎ寄せ、箱をさらった。中身は藍の反物だ。
                  effects: [{give: 群島の藍染}]
                  go: pier
                failure:
                  text: 短艇が岩に叩きつけられ、ひとりが戻らなかった。ゴンザは帽子を取った。「名前を日誌に書いてやれ」
                  effects: [{damage: 1}]
                  go: pier
      pier:
        text: 小包の中身は、子どもの赤い下駄の片方だった。白髪のハナは箪笥からもう片方を出してきて、しばらく黙って並べていた。それから、礼に珊瑚の簪を抜こうとする。ほかに飾りのない家だ。
        choices:
          - label: 珊瑚を受け取る
            text: 「もらってくれて、ほっとした」とハナは笑い、髪を紐で結んだ。
            effects: [{give: 虹色珊瑚}]
            go: home
          - label: 干し柿だけもらう
            text: 軒の柿をひと連もらった。この話は、船より先に局へ届いた。
            effects: [{give: 段々島の干し柿}, {mark: 局の信用}]
            go: home
      home:
        text: |-
          「このあとは市場だ。拾い物は売れるし、1D9を振れば高く売れる種類が決まる。報告を出したら、もらったDSPで基盤値を上げろ」
          ゴンザは自分の伝馬船を指した。「餞別だ。次から編成に入れな。その富士壺はペル博士に見せるといい。まずは危険度1だ。帰ってこいよ」
        effects: [{give: 伝馬船}, {give: 富士壺の塊 → 星読みの羅針盤}]
        end: {dsp: 2, assets: 15}

  - key: water-turn
    title: 水の順番
    main_action: audience
    summary: 日照りの段々島が、よそ者の仲裁を求めている。小舟は要らない。
    danger: 1
    place: 段々島
    start: sluice
    steps:
      sluice:
        text: 泉が半分に細った。上の段には樹齢二百年の柿、下の段には今年の麦。両方は救えない。水番の少女は鍵を握りしめている。「私が決めると、この島にいられなくなるんです」
        effects: [{discover: 水番のスズ}]
        choices:
          - label: 水路を調べる
            check: research
            tiers:
              - target: 7
                success:
                  text: 百段目で水が消えている。石をどけると隠し樋があり、商会の貯水槽へ続いていた。
                  effects: [{dsp: 1}]
                  go: pipe
                failure:
                  text: 三百段を往復してわかったのは、膝が笑うということだけだった。
                  go: judge
          - label: 両方の言い分を聞く
            check: standard
            tiers:
              - target: 7
                success:
                  text: 茶を十一杯飲んだころ、上と下の老婆が同じことを言った。夜中に、百段目で水の音がする。掘ると商会の樋が出た。
                  effects: [{dsp: 1}]
                  go: pipe
                failure:
                  text: 話は四十年前の婚礼の席順まで遡り、日が暮れた。
                  go: judge
      pipe:
        text: 査定人クイルは悪びれない。「契約どおりです。あの水槽は、病院船の飲み水でして」
        effects: [{discover: 査定人クイル}]
        choices:
          - label: 病院船の水を肩代わりする
            cost: 20
            text: 樋は閉じられ、水は上にも下にも届いた。クイルは領収書に、小さく礼を書き添えた。
            effects: [{mark: 商会の信用}, {dsp: 1}]
            go: both
          - label: 樋を壊す
            text: 島じゅうが歓声をあげた。沖の病院船は、その晩から水を配給にした。
            effects: [{mark: 商会の信用 -1}, {mark: 赤襷の恩}]
            go: both
          - label: 樋には触れない
            text: 石を元に戻した。スズは何も言わず、あなたを寄り合いへ連れていく。
            effects: [{mark: 商会の信用}]
            go: judge
      judge:
        text: 寄り合いの全員があなたを見ている。柿は枯れれば二度と戻らない。麦が枯れれば、下の段の家は借金で冬を越す。
        choices:
          - label: 柿に水をやる
            text: 柿は残った。秋、下の段から二家族が夜の海へ消えた。
            effects: [{give: 段々島の干し柿×3}]
            go: one
          - label: 麦に水をやる
            text: 麦は実った。上の段の老人は、枯れた柿の木で椀を彫りはじめた。
            effects: [{give: 潮麦の種籾}, {mark: 赤襷の恩}]
            go: one
      both:
        text: 水音が三百段を下りてくる。スズは初めて鍵を置き、両手で飯を食べた。
        effects: [{give: 段々島の干し柿}]
        end: {dsp: 2, assets: 10}
      one:
        text: 島の半分は見送りに来なかった。スズは来た。「恨まれてくれて、ありがとう」
        end: {dsp: 2, assets: 10}

  - key: empty-nets
    title: 空っぽの網
    main_action: combat
    summary: 毎朝、誰かが漁師より先に網を揚げている。偵察と戦闘の手ほどき。旗艦だけでも行ける。
    danger: 1
    place: おつかい水道
    start: watch
    steps:
      watch:
        text: 夜明け前の水道は霧の底だ。漁師たちが出し合った礼金は、鱗のついた銅貨ばかりだった。どこかで、櫓がきしむ。
        choices:
          - label: 霧の中を探る
            check: scouting
            tiers:
              - target: 7
                hint: 舟を見つける
                success:
                  text: 浮子が順に沈んでいく。その先に伝馬船が二艘。
                  effects: [{assets: 5}]
                  go: fight
                failure:
                  text: 忍び寄った相手は浮標だった。背後で笑い声がして、石が飛んでくる。
                  go: fight
              - target: 10
                hint: ねぐらまでつける
                success:
                  text: 撃たずにあとをつけた。舟は崩れた塩焼き小屋へ入っていく。
                  effects: [{dsp: 1}]
                  go: shed
                failure:
                  text: 忍び寄った相手は浮標だった。背後で笑い声がして、石が飛んでくる。
                  go: fight
          - label: 探照灯をつける
            text: 光の輪の中で、鯛を抱えた人影が固まった。
            go: fight
      fight:
        text: 泥棒は櫓を振り上げた。攻撃には旗艦の戦力も乗る。高い達成値を選べば、沈めずに舟ごと捕まえられる。
        battle: {foe: 網泥棒, won: shed}
      shed:
        text: 行き着いた塩焼き小屋には、子どもが九人いた。親は商会の借金で鉱山へ送られたという。いちばん年上が前へ出る。「俺ひとりでやった」
        choices:
          - label: 漁師に引き渡す
            text: 少年は三年、網を繕って償うことになった。残る八人は、別々の家へ引き取られた。
            effects: [{assets: 25}]
            go: done
          - label: 魚代を払い、船に雇う
            cost: 10
            text: 年上の四人は見習いに、下の五人は厨房の邪魔になった。
            effects: [{people: 4}, {dsp: 1}]
            go: done
          - label: 逃げられたことにする
            text: 礼金は返した。子どもたちは瀬戸へ漕いでいった。次に会うときは、襷をかけているだろう。
            effects: [{mark: 赤襷の恩}]
            go: done
      done:
        text: 翌朝の網は重かった。漁師はいちばん大きな鯛を、黙って甲板へ放りこんだ。
        end: {dsp: 2}

  - key: pells-table
    title: ペル博士の机
    main_action: daily
    summary: 正体のわからない拾い物を調べてもらう。何度でも訪ねられる。小舟は要らない。
    danger: 1
    place: 帰帆島
    repeatable: true
    start: table
    steps:
      table:
        text: 博士は机の上の朝食と頭蓋骨を、まとめて脇へ寄せた。「さあ、出して。舐めてもいい?」
        effects: [{discover: ペル博士}]
        choices:
          - label: 富士壺を自分で剥がす
            requires: [{item: 富士壺の塊}]
            check: research
            tiers:
              - target: 7
                success:
                  text: 殻の筋に沿って鏨を入れると、塊は卵のように割れた。
                  effects: [{identify: 富士壺の塊}]
                  go: more
                failure:
                  text: 鏨が滑り、博士の茶碗が割れた。「今日はそこまで」
                  effects: [{assets: -2}]
                  go: leave
          - label: 富士壺を博士に任せる
            requires: [{item: 富士壺の塊}]
            cost: 6
            text: 酢に浸けて、世間話を三つ。殻はひとりでに落ちた。
            effects: [{identify: 富士壺の塊}]
            go: more
          - label: 壺の封を自分で解く
            requires: [{item: 蝋封の壺}]
            check: research
            tiers:
              - target: 10
                success:
                  text: 三重の蝋を、温めた糸で一枚ずつ切った。
                  effects: [{identify: 蝋封の壺}]
                  go: more
                failure:
                  text: 壺がうなりだした。博士はあなたと壺を外へ出し、窓の修理代を取った。
                  effects: [{assets: -4}]
                  go: leave
          - label: 壺を博士に任せる
            requires: [{item: 蝋封の壺}]
            cost: 10
            text: 博士は蝋を舐め、「四百年」と言って、あっさり開けた。
            effects: [{identify: 蝋封の壺}]
            go: more
          - label: 海の話をして帰る
            text: 博士は波のくだりで少し酔い、それでも続きをせがんだ。
            go: leave
      more:
        text: 博士はもう、あなたの鞄のほうを見ている。
        choices:
          - label: ほかの品も見せる
            text: 「そうこなくちゃ」
            go: table
          - label: 礼を言って帰る
            text: 博士は削りかすを、大事そうに瓶へしまった。
            go: leave
      leave:
        text: 戸口で声が追ってきた。「次はもっと変なものを!」
        end: {dsp: 0}

  - key: tide-clock
    title: 造船所の潮時計
    main_action: daily
    summary: 船匠の風変わりな発明を、何度か通って完成させる。一回につき材料費10。小舟は要らない。
    danger: 1
    place: 帰帆島
    requires: [{mark: 時計の完成, at_most: 0}]
    repeatable: true
    start: yard
    steps:
      yard:
        text: 造船所の奥に、歯車と浮子と貝殻の山がある。「なくしたものがいつ帰るか、指す時計だ」とテツは言う。何を待っているのかは言わない。
        effects: [{discover: 船匠テツ}, {discover: 潮時計}]
        choices:
          - label: 時計を組む
            cost: 10
            check: development
            tiers:
              - target: 7
                hint: 歯車を切る
                success:
                  text: 一日かけて歯車を一枚。テツは灯に透かし、「沈まん」と言った。
                  effects: [{progress: 潮時計 +1}]
                  go: dusk
                failure:
                  text: ぜんまいが弾け、屋根を抜けて海へ落ちた。「そのうち帰ってくる」
                  go: dusk
              - target: 10
                hint: 浮子を釣り合わせる
                success:
                  text: 十二の浮子が、沖の潮と同じ呼吸を始めた。
                  effects: [{progress: 潮時計 +2}]
                  go: dusk
                failure:
                  text: ぜんまいが弾け、屋根を抜けて海へ落ちた。「そのうち帰ってくる」
                  go: dusk
              - target: 13
                hint: 脱進機を考え直す
                success:
                  text: 逆に回せばよかったのだ。テツは自分の金槌を貸してくれた。
                  effects: [{progress: 潮時計 +3}]
                  go: dusk
                failure:
                  text: ぜんまいが弾け、屋根を抜けて海へ落ちた。「そのうち帰ってくる」
                  go: dusk
          - label: 今日は見るだけにする
            text: 壁に郵便船の図面がある。何度も検算した跡で、紙が毛羽立っていた。
            go: dusk
      dusk:
        text: 終業の鐘が鳴っても、奥の灯は消えなかった。
        end: {dsp: 0}

  - key: raft-market
    title: 凪の筏市
    main_action: trade
    summary: 年に一度、どの旗も撃ち合わない市が立つ。資産を40ほど持っていくとよい。小舟は要らない。
    danger: 2
    place: 昼寝灘
    start: rafts
    steps:
      rafts:
        text: 百の筏が舫い合い、商会の手代の隣で赤襷が魚を焼いている。行商人モグが袖を引いた。「竜の卵の壺、30。今だけ」
        effects: [{discover: 行商人モグ}]
        choices:
          - label: 壺を値切る
            check: standard
            tiers:
              - target: 10
                hint: 20で買う
                success:
                  text: 「竜は嘘だ。中身はただの凪だが、損はさせない」
                  effects: [{deal: '行商人モグ: 20 → 瓶詰めの凪'}]
                  go: coal
                failure:
                  text: 粘っている間に、隣の客が言い値で買っていった。
                  go: coal
              - target: 14
                hint: 10で買う
                success:
                  text: 帰るふりを三度した。モグは泣きながら包み、包み終えると泣きやんだ。中身は竜ではなく、凪だった。
                  effects: [{deal: '行商人モグ: 10 → 瓶詰めの凪'}, {dsp: 1}]
                  go: coal
                failure:
                  text: 粘っている間に、隣の客が言い値で買っていった。
                  go: coal
          - label: 干し柿を売りこむ
            requires: [{item: 段々島の干し柿}]
            text: モグはひと口かじり、「不老の実」と札を書いた。
            effects: [{deal: '行商人モグ: 段々島の干し柿 → 18'}]
            go: coal
          - label: 袖を振りほどく
            text: 三つ先の筏にも、同じ顔のモグがいた。
            go: coal
      coal:
        text: 市の端で、炭の最後のひと山が競りにかかっている。眉のない老婆が銅貨を数え直している。火舟ひと冬ぶんの炭だ。商会の手代があなたに囁く。「あれを脇へ連れ出してくれたら、25」
        effects: [{discover: 熾守のオキ婆}]
        choices:
          - label: 炭を買って老婆に渡す
            cost: 20
            text: オキ婆は礼を言わず、あなたの顔を両手で触って覚えた。「闇で困ったら、火を探しな」
            effects: [{mark: 火の縁}, {dsp: 1}]
            go: close
          - label: 売り手を説き伏せる
            check: standard
            tiers:
              - target: 14
                success:
                  text: 火舟が消えたら、次に闇が来るのはこの灘だ。売り手は銅貨で手を打った。
                  effects: [{mark: 火の縁}, {dsp: 1}]
                  go: close
                failure:
                  text: 演説の途中で槌が鳴った。老婆は空の籠を背負い直した。
                  go: close
          - label: 老婆を茶に誘う
            text: 茶はうまかった。戻ると炭は無かった。その冬、火舟は十八艘になった。
            effects: [{assets: 25}, {mark: 商会の信用}]
            go: close
      close:
        text: 日没に舫いが解かれる。筏が離れきるまでは、誰も砲の覆いを取らない。
        end: {dsp: 2}

  - key: goat-king
    title: 山羊王の謁見
    main_action: explore
    summary: 無人島の役場から、土地台帳を取ってくる。崖を登るので、小舟を連れていくこと。
    danger: 2
    place: 山羊ヶ島
    start: landing
    steps:
      landing:
        text: 台帳を欲しがっているのは、燐鉱を掘りたい商会と、島へ帰りたい元の村人だ。桟橋は落ちている。崖の上から、山羊が横一列でこちらを見ている。
        choices:
          - label: 山羊の道を登る
            check: standard
            tiers:
              - target: 10
                success:
                  text: 蹄の跡に爪先を置いて登った。途中の岩棚に、野生に返った蜜柑の苗がある。
                  effects: [{give: 月光蜜柑の苗}]
                  go: hall
                failure:
                  text: 山羊には道でも、人には壁だった。綱が一本、軽くなった。
                  effects: [{damage: 1D2}]
                  go: hall
          - label: 荷揚げ機を直す
            check: development
            tiers:
              - target: 10
                success:
                  text: 四十年ぶりに籠が昇る。山羊が一頭、当然の顔で相乗りした。
                  effects: [{dsp: 1}]
                  go: hall
                failure:
                  text: 部品を使い果たし、結局は藪を一日がかりで回った。
                  effects: [{assets: -8}]
                  go: hall
      hall:
        text: 村長の椅子に、鈴をつけた大山羊が座っている。書庫は食べ尽くされ、残る一冊は王の尻の下だ。
        choices:
          - label: 礼を尽くして願い出る
            check: standard
            tiers:
              - target: 10
                hint: 台帳をもらう
                success:
                  text: 帽子を取り、帽子を差し出した。王は食べ終えると、席を立った。
                  go: book
                failure:
                  text: 目を合わせたのが無礼だったらしい。廷臣たちが角を下げ、窓は崖に面していた。
                  effects: [{damage: 1D3}]
                  go: routed
              - target: 14
                hint: 王の信を得る
                success:
                  text: 長いにらみ合いの末、王は首を下げた。鈴の革紐が肉に食いこんでいる。切ってやると、台帳を蹴ってよこした。
                  effects: [{give: 山羊王の鈴}]
                  go: book
                failure:
                  text: 目を合わせたのが無礼だったらしい。廷臣たちが角を下げ、窓は崖に面していた。
                  effects: [{damage: 1D3}]
                  go: routed
          - label: 干し柿を献上する
            cost: 段々島の干し柿
            text: 王は椅子を降りた。王朝は、柿ひと連で台帳を手放した。
            go: book
      book:
        text: 台帳によれば、差押えは一日早すぎて無効だ。村人は帰れる。ただし島には、医者も桟橋もない。商会に渡せば鉱山ができ、村人には補償金が出る。
        choices:
          - label: 村人に渡す
            text: 帰ったのは年寄りが七人だけだった。墓の草は、山羊がきれいに刈ってくれていた。
            effects: [{mark: 局の信用}, {dsp: 1}]
            go: done
          - label: 商会に渡す
            text: 補償金で、下の段の子が三人、学校へ上がった。墓地には測量の杭が立った。
            effects: [{assets: 40}, {mark: 商会の信用}]
            go: done
      done:
        text: 沖へ出ても、崖の上の横一列は動かなかった。
        end: {dsp: 2, assets: 10}
      routed:
        text: 役場の窓から、紙を噛む音がゆっくりと聞こえてきた。
        end: {dsp: 1}

  - key: petrel-1
    title: 宛先不明 一 海燕号の郵袋
    main_action: explore
    summary: 三十年前に消えた郵便船の端艇が見つかった。三部作の第一話で、選んだことはあとまで残る。小舟を連れていくこと。
    danger: 2
    place: 昼寝灘
    start: weed
    steps:
      weed:
        text: 「海燕号のものだけは、釘一本帰ってこなかったの」とトモエ局長は言った。その端艇が今、流れ藻の原の真ん中に浮かんでいる。藻の下では、沈んだ材木がゆっくり回っている。
        effects: [{mark: 海燕号の行方}, {discover: トモエ局長}]
        choices:
          - label: 藻を分けて漕ぎ入る
            check: standard
            tiers:
              - target: 10
                success:
                  text: 材木の回る間合いを数え、端艇に手をかけた。
                  effects: [{dsp: 1}]
                  go: boat
                failure:
                  text: 材木が寝返りを打ち、舟を下から割った。残った者が端艇に這い上がる。
                  effects: [{damage: 1D2}]
                  go: boat
          - label: 綱を撃ちこんで曳き出す
            cost: 12
            text: 綱を六本だめにして、七本目が掛かった。
            go: boat
      boat:
        text: 郵袋には、乗員四十人から家族への手紙。どれも別れの挨拶で、落ち着いた字だ。底に、濡れて固まった航海日誌がある。
        choices:
          - label: 頁を一枚ずつ剥がす
            check: research
            tiers:
              - target: 10
                success:
                  text: 余白の針路まで読めた。挟んであった真珠には「郵送料」と札がある。
                  effects: [{give: 黒真珠}, {dsp: 1}]
                  go: log
                failure:
                  text: 頁は粥のように崩れ、最後の一枚だけが残った。
                  go: log
          - label: 最後の頁だけ開く
            text: 裏表紙をそっと起こす。
            go: log
      log:
        text: 「全員の同意を得て、本船は闇へ向かう。イサナ」。事故ではなかった。故意の喪失なら、四十家族が受けてきた年金は止まる。だが家族は三十年、なぜ帰らないのかを知らずにいる。手紙を配れば、すべてが知れる。
        effects: [{discover: イサナ船長}]
        choices:
          - label: 手紙も日誌も届ける
            text: 局長は自分の足で四十軒を回った。泣いて礼を言う家があり、戸を閉める家があった。年金は翌月に止まった。
            effects: [{mark: 日誌の扱い +1}, {mark: 局の信用 +2}]
            go: done
          - label: すべて焼く
            text: 四十通はよく燃えた。端艇は空だったと報告すると、局長はあなたの袖の灰を見て、「そう」と言った。
            effects: [{mark: 日誌の扱い +2}, {dsp: 1}]
            go: done
          - label: 条件をつけて商会に売る
            text: クイルは年金を続けると約束し、郵袋を金庫に入れた。「そのぶんは、船長のご遺族おひとりに請求します」
            effects: [{mark: 日誌の扱い +3}, {mark: 商会の信用 +2}, {assets: 45}]
            go: done
      done:
        text: 端艇の舫い綱は、切れたのではなく、ほどいてあった。結び癖のついた端は、まだ新しい。
        end: {dsp: 2, assets: 10}

  - key: petrel-2
    title: 宛先不明 二 船長の娘
    main_action: combat
    summary: 封鎖された瀬戸の奥へ、小包を届ける。三部作の第二話。戦闘がありうるので、小舟を多めに。
    danger: 3
    place: 鋸の瀬戸
    requires: [{mark: 海燕号の行方, at_least: 1}]
    start: open
    steps:
      open:
        text: 浜に小包が帰ってきた。宛名は「アカネ、九歳」。海燕号の船長の娘は、いま赤襷衆の頭だ。瀬戸の入口は、ハロウ提督の船隊がふさいでいる。
        effects: [{mark: 海燕号の行方}, {discover: ハロウ提督}]
        branches:
          - requires: [{mark: 日誌の扱い, at_least: 3}]
            go: sold
          - requires: [{mark: 日誌の扱い, at_least: 2}]
            go: burned
          - requires: [{mark: 日誌の扱い, at_least: 1}]
            go: told
        go: strait
      sold:
        text: 提督は敬礼した。「貴船の売った日誌のおかげで、四十家族ぶんの令状が取れた」。前金だという袋は重かった。
        effects: [{assets: 15}]
        go: strait
      burned:
        text: 年金で暮らす老女が、出がけに握り飯をくれた。「うちの人の手紙は、やっぱり無かったかね」。包みには、瀬戸の潮時が書いてあった。
        effects: [{mark: 追い風 +2}]
        go: strait
      told:
        text: 年金を失った家のうち十一軒が、瀬戸へ逃げこんだという。そのひとりが水先に立った。「恨んでるよ。でも、読めてよかった」
        effects: [{mark: 追い風 +2}]
        go: strait
      strait:
        text: 郵便旗を見て、提督は道をあけた。だが瀬戸の岩陰には、旗を読まない見張りの砲がある。
        choices:
          - label: 砲の死角を探す
            check: scouting
            tiers:
              - target: 21
                success:
                  text: 洗濯物の干してある岩が砲座だ。その裏を縫って進んだ。
                  effects: [{dsp: 1}]
                  go: cove
                failure:
                  text: 死角だと思った水路は、照準の真ん中だった。
                  effects: [{damage: 1D4}]
                  go: cove
          - label: 撃たれながら進む
            check: defence
            tiers:
              - target: 21
                success:
                  text: 屑鉄の弾が舷側で跳ねた。撃ち返さない船に、砲手のほうが手を止めた。
                  go: cove
                failure:
                  text: 釘と鍋の破片が、先頭の舟を薙いだ。
                  effects: [{damage: 1D6}]
                  go: cove
          - label: 赤襷の恩を頼る
            requires: [{mark: 赤襷の恩}]
            text: 名乗ると、岩の上で襷が振られた。
            go: cove
      cove:
        text: 小包は子どもの手袋だった。札は父の字で、墨が新しい。「生きてるのか」。アカネの声が割れたとき、汽笛が響いた。提督は、あなたの航跡をつけてきたのだ。「頭ひとりを渡せば、村の借金は消す。私の弟は、この女に積荷を奪われて死んだ」
        effects: [{discover: 赤襷のアカネ}]
        choices:
          - label: アカネの側に立つ
            text: あなたは郵便旗を降ろした。提督は明細を読み上げはじめた。
            effects: [{mark: 商会の信用 -2}]
            go: bailiffs
          - label: 提督の側に立つ
            text: アカネは黙ってうなずいた。だが若い衆が、頭を渡すまいと舟を出す。
            effects: [{mark: 赤襷の恩 -2}]
            go: raiders
          - label: 父を連れ帰るまでの猶予を求める
            check: standard
            tiers:
              - target: 29
                success:
                  text: 本人が生きているなら、借金は娘のものではない。提督は条文を二度読み、砲に覆いをかけさせた。
                  effects: [{dsp: 1}]
                  go: free
                failure:
                  text: 「弟にも猶予はなかった」。最初の一弾は、間に立ったあなたに来た。
                  effects: [{damage: 1D4}]
                  go: bailiffs
      bailiffs:
        text: 灰色の艇が、入江の口に並ぶ。
        battle: {foe: 商会の取立船隊, won: free}
      raiders:
        text: 早舟が来る。漕ぎ手は、みな若い。
        battle: {foe: 赤襷の早舟隊, won: gaol}
      free:
        text: 船隊は去り、村の借金は残った。アカネは入らない手袋を懐に押しこんだ。「闇へ行くなら乗せろ。殴る相手がいる」
        effects: [{mark: アカネの行方 +1}, {mark: 赤襷の恩 +2}]
        end: {dsp: 3, assets: 20}
      gaol:
        text: 証文は浜で焼かれ、村は自由になった。アカネは手錠のまま、手袋の片方をよこした。「あいつに返せ。小さすぎるってな」
        effects: [{mark: アカネの行方 +2}, {mark: 商会の信用 +2}]
        end: {dsp: 3, assets: 55}

  - key: parasol
    title: 傘の木の心臓
    main_action: explore
    summary: 島を覆う大樹が枯れはじめた。幹の中へ入って理由を探る。技術が役に立つ。小舟を連れていくこと。
    danger: 3
    place: 傘の木島
    start: roots
    steps:
      roots:
        text: 帆ほどもある枯れ葉が、海に降っている。幹に耳を当てると、鼓動が一拍ずつ抜けていた。根の間の入口では、鉄の蟹が鋏を研いでいる。
        choices:
          - label: 蟹の手順を観察する
            check: research
            tiers:
              - target: 21
                success:
                  text: 蟹は油の匂いのするものを同僚とみなす。全員、頭から機械油をかぶって通った。
                  effects: [{dsp: 1}]
                  go: heart
                failure:
                  text: 観察されていたのは、こちらだった。
                  go: crab
          - label: 幹の外を登る
            check: standard
            tiers:
              - target: 21
                success:
                  text: 枝の湖を渡り、うろから中へ降りた。湖には、昔の船が一隻浮いていた。
                  effects: [{table: 難破船の船倉}]
                  go: heart
                failure:
                  text: 樹皮が家一軒ぶん、人を乗せたまま剥がれた。
                  effects: [{damage: 1D6}]
                  go: heart
          - label: 蟹を撃つ
            text: 砲声に、森じゅうの鳥が飛び立った。
            go: crab
      crab:
        text: 蟹は巻尺を出して、先頭の舟を測りはじめた。
        battle: {foe: 鉄蟹, won: heart}
      heart:
        text: 幹の芯で、青銅の揚水機が海水を真水に変えていた。回しているのは小さな歯車ひとつで、軸が折れかけている。あの歯車は高く売れる。抜けば、木は十年で枯れる。
        choices:
          - label: 軸を作り直す
            check: development
            tiers:
              - target: 21
                hint: 添え木を当てる
                success:
                  text: 鼓動がそろった。蟹たちは礼のつもりか、旗艦の砲を分解して磨き上げた。
                  effects: [{refit: 旗艦 戦力+8}]
                  go: green
                failure:
                  text: 軸が跳ね、水が噴き出した。蟹たちがあなたを押しのけ、自分の脚を軸に差しこんだ。
                  effects: [{damage: 1D4}]
                  go: brown
              - target: 29
                hint: 新しく鍛える
                success:
                  text: 千年は持つ。蟹は予備の歯車をひとつ差し出し、旗艦の砲まで磨いてくれた。
                  effects: [{refit: 旗艦 戦力+8}, {give: 止まらない歯車}, {dsp: 1}]
                  go: green
                failure:
                  text: 軸が跳ね、水が噴き出した。蟹たちがあなたを押しのけ、自分の脚を軸に差しこんだ。
                  effects: [{damage: 1D4}]
                  go: brown
          - label: 旗艦の予備軸を譲る
            cost: 35
            text: 寸法は、あつらえたように合った。
            go: green
          - label: 歯車を抜く
            text: 歯車は手の中でも回りつづけた。背後で、音がひとつずつ止んでいく。
            effects: [{give: 止まらない歯車}, {assets: 20}]
            go: brown
      green:
        text: 帰りの甲板に、若葉が一枚降ってきた。雨よけにちょうどいい。
        end: {dsp: 3}
      brown:
        text: 傘の破れ目から、森に初めての雨が落ちている。獣たちが、不思議そうに見上げていた。
        end: {dsp: 2}

  - key: rice-convoy
    title: 米船の護衛
    main_action: combat
    summary: 夜の瀬戸を、米船三隻を連れて抜ける。十回まで受けられる。小舟を多めに。
    danger: 3
    place: 鋸の瀬戸
    requires: [{mark: 護衛の回数, at_most: 9}]
    repeatable: true
    start: lights
    steps:
      lights:
        text: 行く手に、港の灯がふたつある。本物はひとつだ。米船の船頭たちは、あなたの船尾灯だけを見ている。
        effects: [{mark: 護衛の回数}]
        choices:
          - label: 灯を見分ける
            check: scouting
            tiers:
              - target: 21
                hint: 偽の灯を避ける
                success:
                  text: 右の灯は、波に合わせて揺れている。港は揺れない。
                  effects: [{assets: 15}]
                  go: straggler
                failure:
                  text: 選んだ港が、櫂を出して近づいてきた。
                  effects: [{damage: 1D4}]
                  go: fight
              - target: 29
                hint: 賊の物置も見つける
                success:
                  text: 偽の灯の裏へ回ると、奪った荷が番人もなく積んであった。
                  effects: [{table: 難破船の船倉}, {assets: 15}, {dsp: 1}]
                  go: straggler
                failure:
                  text: 選んだ港が、櫂を出して近づいてきた。
                  effects: [{damage: 1D4}]
                  go: fight
          - label: 両方の灯の手前を撃つ
            check: attack
            tiers:
              - target: 210
                success:
                  text: 片方は怒鳴り、片方は消えた。怒鳴ったほうが港だ。
                  effects: [{assets: 10}]
                  go: straggler
                failure:
                  text: 弾は逸れ、発砲炎がこちらの位置を教えた。
                  effects: [{damage: 1D4}]
                  go: fight
      fight:
        text: 提灯が三つ、左右に開いた。
        battle: {foe: 偽灯団, won: short}
      straggler:
        text: 最後尾の米船が岩に乗った。潮が変わるまで、あと四半刻。
        choices:
          - label: 曳き下ろす
            check: standard
            tiers:
              - target: 21
                success:
                  text: 綱が鳴り、船は米ひと粒こぼさずに浮いた。
                  go: full
                failure:
                  text: 切れた綱が甲板を払い、船は岩の歯に挽かれた。
                  effects: [{damage: 1D6}]
                  go: short
          - label: 人だけ助ける
            text: 船頭は、自分の船が割れる音を背中で聞いた。
            go: short
      full:
        text: 夜明けの港に、三隻ぶんの米が揚がる。炊きたてが、まずあなたに出た。
        end: {dsp: 1, assets: 20}
      short:
        text: 着いた米は足りない。今月の粥は、少し薄くなる。
        end: {dsp: 0, assets: 5}

  - key: hush
    title: 歌い手の声
    main_action: explore
    summary: 島に声を取られた歌い手のために、声を探しにいく。育った船団向け。小舟を多めに。
    danger: 4
    place: 口閉じ島
    start: beach
    steps:
      beach:
        text: 全員が布を噛んで上陸した。浜を埋める貝が、いっせいに囁きだす。助けて。こっちだ。母さん。依頼人の声は、舟歌を歌っているはずだ。
        choices:
          - label: 舟歌を聞き分ける
            check: standard
            tiers:
              - target: 40
                success:
                  text: 万の声の底に、ひとつだけ楽しそうな声がある。洞窟の奥だ。
                  effects: [{dsp: 1}]
                  go: cave
                failure:
                  text: 死んだ兄に呼ばれた水夫が、返事をした。止めに走った者も叫んだ。洞窟は、彼らを引きずった跡の先にあった。
                  effects: [{damage: 2D4}]
                  go: cave
          - label: 貝の育ち方を調べる
            check: research
            tiers:
              - target: 40
                success:
                  text: 良い声を食べた貝ほど大きい。大きいほうへたどると、洞窟に出た。
                  effects: [{give: 声の入った貝}, {dsp: 1}]
                  go: cave
                failure:
                  text: 標本が指を挟んだ。悲鳴ひとつで、浜全体が口を開けた。洞窟へ逃げこむ。
                  effects: [{damage: 2D4}]
                  go: cave
      cave:
        text: 舟ほどの大貝が歌っている。まわりの貝は聞き入って、口を閉じている。この歌が始まってから、島に呼び寄せられた船は一隻もない。
        choices:
          - label: 声を持ち帰る
            text: 真珠ほどの声を瓶に移した。歌が止み、浜から舟を出す音がした。
            go: boats
          - label: 代わりの歌を教える
            check: standard
            tiers:
              - target: 56
                success:
                  text: 空き樽と綱で、風が鳴らす琴を組んだ。貝は新しい歌に聞き入り、声を手放した。
                  effects: [{dsp: 2}]
                  go: sung
                failure:
                  text: 貝は気に入らなかった。声をつかんで、走った。
                  effects: [{mark: かすれ声 -4}]
                  go: boats
          - label: 声を置いていく
            text: 歌を最後まで聞いて、洞窟を出た。
            go: silent
      boats:
        text: 誰も乗っていない舟が、あなたの声で「撃ち方やめ」と叫びながら来る。
        battle: {foe: 木霊舟, won: sung}
      sung:
        text: 歌い手は瓶を飲み干し、まず「ああ」と言った。それから朝まで、誰も帰らなかった。
        end: {dsp: 3, assets: 60}
      silent:
        text: わけを聞いた歌い手は、石板に長いこと何も書かなかった。やがて一行。「うまく歌えていた?」
        end: {dsp: 4}

  - key: festival-eve
    title: 祭りの前の日
    main_action: audience
    summary: 招待状の日付は百年前の明日。島長に会いにいく。高い文化が要るが、小舟は要らない。
    danger: 4
    place: 昨日島
    start: square
    steps:
      square:
        text: 招待状を出したのは、歯のぐらぐらした女の子だった。「三万六千回目の今日なの。島長が時計を止めてる。明日になると、沖の軍艦が撃ってくるから」。広場では、みな幸せそうに提灯を吊っている。
        effects: [{discover: 昨日島のアス}]
        choices:
          - label: 沖の艦隊に終戦を説く
            check: standard
            tiers:
              - target: 40
                success:
                  text: 司令官は、祖国の名が無い海図を長いこと見ていた。「では、祭りに出てもよいのだな」
                  effects: [{dsp: 2}]
                  go: safe
                failure:
                  text: 間諜として罰金を取られた。翌朝には、それも忘れられていた。
                  effects: [{assets: -30}]
                  go: tower
          - label: 艦隊の命令書を読み解く
            check: research
            tiers:
              - target: 40
                success:
                  text: 暗号は一字ずれていた。「砲撃せよ」ではなく「祝砲を撃て」だ。
                  effects: [{dsp: 2}]
                  go: safe
                failure:
                  text: 謝礼を払って借りた写しは、真夜中に白紙へ戻った。
                  effects: [{assets: -30}]
                  go: tower
      safe:
        text: 島長は振り子を抱いたまま、知らせを聞いた。「それでも、妻は医者に、祭りまでと言われておる」。窓の下で、その人が笑って餅を丸めている。
        choices:
          - label: 振り子を放させる
            check: standard
            tiers:
              - target: 40
                success:
                  text: 奥方が階段を上ってきた。「知ってましたよ。私、お祭りが見たいの」
                  go: morning
                failure:
                  text: 島長は首を振り、塔の戸に閂をかけた。
                  go: tower
          - label: 今日を続けさせる
            text: 島長は深く頭を下げ、百年使わなかった祭りの費用をくれた。
            effects: [{assets: 50}]
            go: tower
      tower:
        text: 時計は動かない。桟橋でアスが待っていた。「じゃあ、私だけ乗せて。母さんは毎朝、私を探すことになるけど」
        choices:
          - label: アスを乗せる
            text: 島影が消えたころ、歯が抜けた。アスはそれを握って、初めて声をあげて泣いた。局長が引き取ってくれるという。
            effects: [{mark: 局の信用}]
            go: eve
          - label: また来ると約束する
            text: 「うん。今日、待ってる」
            go: eve
      morning:
        text: 朝が来た。祭りは少し雨に降られ、餅は固く、誰もが最高だったと言った。島がまた前の日に戻るとしても、今度は楽しみのためだろう。
        effects: [{give: 渡り鳥の暦}]
        end: {dsp: 3, assets: 50}
      eve:
        text: 背後で、前夜祭の太鼓がまた始まった。
        end: {dsp: 1}

  - key: ember-run
    title: 火継ぎ
    main_action: combat
    summary: 消えた火舟に、火を届ける。最も危険な海で、十回まで受けられる。大きく育った船団と、多くの小舟が要る。
    danger: 5
    place: 墨の海
    requires: [{mark: 火継ぎの回数, at_most: 9}]
    repeatable: true
    start: edge
    steps:
      edge:
        text: 火舟の列に、一艘ぶんの穴があいている。闇はそこから、舌のように垂れていた。オキ婆が火壺を渡す。「寄ってくるよ。あれはみんな、寒いんだ」
        effects: [{discover: 熾守のオキ婆}, {mark: 火継ぎの回数}]
        choices:
          - label: 火を隠し、欠けた星を数えて進む
            check: scouting
            tiers:
              - target: 66
                success:
                  text: 星が三つ消え、また点いた。艦隊の船尾を、息を止めて横切る。
                  effects: [{dsp: 1}]
                  go: boat
                failure:
                  text: 星がぜんぶ消えた。真上に舷側がある。
                  effects: [{damage: 2D6}]
                  go: fight
          - label: 囮の灯を流す
            cost: 燃料10
            check: standard
            tiers:
              - target: 66
                success:
                  text: 百の灯籠を、黒い影がそっと囲んだ。その隙に抜ける。
                  go: boat
                failure:
                  text: 影は、本物の火を知っていた。
                  effects: [{damage: 2D6}]
                  go: fight
          - label: 火を掲げて押し通る
            text: 闇が、いっせいに舳先をこちらへ向けた。
            go: fight
      fight:
        text: 砲声はするのに、発砲炎がない。
        battle: {foe: 無灯艦隊, won: boat}
      boat:
        text: 火舟の番人は、冷えた炉を抱いて座っていた。まだ息がある。炭は闇を吸って、火を受けつけない。
        choices:
          - label: 炉に火を移す
            check: standard
            tiers:
              - target: 66
                hint: 火を点す
                success:
                  text: 全員の上着を焚きつけにした。炎が立ち、闇が一里さがる。
                  go: lit
                failure:
                  text: 火壺が消えた。帰りの点呼は、行きより短かった。
                  effects: [{damage: 3D6}]
                  go: cold
              - target: 92
                hint: 闇を押し返す
                success:
                  text: 火柱に照らされて、闇の退いた海に、忘れられた品々が浮かんだ。
                  effects: [{table: 引き取り手のない棚}, {dsp: 1}]
                  go: lit
                failure:
                  text: 火壺が消えた。帰りの点呼は、行きより短かった。
                  effects: [{damage: 3D6}]
                  go: cold
          - label: 番人だけ連れて帰る
            text: 炉から指を一本ずつ剥がした。
            go: cold
      lit:
        text: 列がつながった。火舟から火舟へ、鍋を叩く音が渡っていく。
        effects: [{mark: 火の縁}]
        end: {dsp: 2, assets: 60}
      cold:
        text: 熾守たちは黙って、列を一里うしろへ下げた。
        end: {dsp: 0}

  - key: petrel-3
    title: 宛先不明 三 留め置き
    main_action: explore
    summary: 海燕号の針路を、闇の底までたどる。三部作の結末で、挑めるのは一度きり。十分に育ってから、多くの小舟と。
    danger: 5
    place: 留め置き島
    requires: [{mark: 海燕号の行方, at_least: 2}]
    start: dark
    steps:
      dark:
        text: 最後の火舟を過ぎた。手がかりは、闇の奥から流れてくる小包の列だけだ。かえり潮を、さかのぼる。
        effects: [{mark: 海燕号の行方}]
        choices:
          - label: 小包の列をたどる
            check: standard
            tiers:
              - target: 66
                success:
                  text: 舳先に腹ばいになり、手探りで一個ずつ数えた。九百個目で、灯が見えた。
                  effects: [{dsp: 1}]
                  go: gate
                failure:
                  text: 列を見失った。見つけ直すまでに、綱の先の舟が軽くなっていた。
                  effects: [{damage: 3D6}]
                  go: gate
          - label: 熾守に火を借りる
            requires: [{mark: 火の縁}]
            check: standard
            tiers:
              - target: 40
                success:
                  text: オキ婆の熾は、闇に細い廊下をあけた。
                  effects: [{give: 消えない熾}]
                  go: gate
                failure:
                  text: 熾を守ろうとした者から、闇に呑まれた。
                  effects: [{damage: 2D6}]
                  go: gate
      gate:
        text: 棚でできた島の前に、錨の巨人が立っている。鎖がきしんで言葉になった。「受取人カ」
        choices:
          - label: 局の配達人だと名乗る
            requires: [{mark: 局の信用, at_least: 3}]
            check: standard
            tiers:
              - target: 40
                success:
                  text: 届けた品を順に挙げた。巨人はひとつずつうなずき、道をあけた。
                  go: office
                failure:
                  text: ひとつ、宛名を言い違えた。
                  go: fight
          - label: なくしたものを申告する
            check: standard
            tiers:
              - target: 66
                success:
                  text: 海に置いてきたものを、残らず言った。長くかかった。巨人は最後まで聞いた。
                  effects: [{dsp: 1}]
                  go: office
                failure:
                  text: 「申告漏レ」
                  go: fight
      fight:
        text: 三千本の錨が、腕を振り上げた。
        battle: {foe: 門番, won: office}
      office:
        text: 海燕号は仕分け場になっていた。四十人のうち、残っているのは船長ひとりだ。「忘れられたものが溜まると、闇になる。送り返せば、そのぶん退く。誰かがやらねばならん」。筆は止まらない。「手紙は、届いたかね」
        effects: [{discover: イサナ船長}]
        branches:
          - requires: [{mark: 日誌の扱い, at_least: 2}]
            go: withheld
          - requires: [{mark: 日誌の扱い, at_least: 1}]
            go: arrived
        go: unsent
      arrived:
        text: 届いた、と答えた。船長は三十九の名を呼び、「配達済み」と告げた。棚の間の闇が、目に見えて薄くなった。
        effects: [{dsp: 1}]
        go: kin
      withheld:
        text: 郵袋をどうしたか、話した。「それで、みな食えたのだな」。船長は責めず、引き出しから四十通の控えを出した。「いつか、頃合いを見て頼む」
        effects: [{mark: 局の信用}]
        go: kin
      unsent:
        text: 郵袋は、まだ昼寝灘のどこかだ。「遅配だな」と船長は言った。「初めてだ」
        go: kin
      kin:
        text: 机の端に、宛名だけ書いた便箋が積んである。どれも同じ名だ。
        branches:
          - requires: [{mark: アカネの行方, at_least: 2}]
            go: mitten
          - requires: [{mark: アカネの行方, at_least: 1}]
            go: daughter
        go: alone
      daughter:
        text: 船倉から出てきたアカネは、父を一発殴った。それから長いこと、その袖を放さなかった。
        go: choose
      mitten:
        text: 手袋の片方を渡し、娘がどこにいるかを話した。三十年で初めて、筆が止まった。
        go: choose
      alone:
        text: 娘は元気かと訊かれた。あなたは、知らないと答えるほかなかった。
        go: choose
      choose:
        text: 船長の手は震えている。もう長くはない。連れて帰れば、仕分ける者がいなくなる。
        choices:
          - label: 船長を連れて帰る
            text: 船長は最後の札を自分の襟につけ、娘の名を書いた。
            go: home
          - label: 船長を残し、手紙を預かる
            text: 書き上がるまで、三日待った。たった二行だった。
            go: letter
          - label: アカネの申し出を認める
            requires: [{mark: アカネの行方, at_least: 1}, {mark: アカネの行方, at_most: 1}]
            text: 「ここなら取立ても来ない。村ごと越してくる」。父は、札の書き方から教えはじめた。
            effects: [{mark: 赤襷の恩 +2}]
            go: heirs
          - label: 志願者を残して交代させる
            cost: 人員20
            text: 二十人が前へ出た。年に一度は交代を寄こすと、あなたは約束した。
            effects: [{mark: 局の信用 +3}]
            go: relief
      home:
        text: 船長は娘の借金を自分の名に戻し、春まで生きた。浜に帰る品は、棚の残りが尽きるまでだろう。熾守は、炭を多めに乞うようになった。
        effects: [{give: 海燕号の消印}]
        end: {dsp: 6, assets: 150}
      letter:
        text: アカネは二行を読み、何が書いてあったかは誰にも言わない。今朝も浜には品が並ぶ。札の字は、少しずつ大きく、ゆっくりになっていく。
        effects: [{give: 海燕号の消印}]
        end: {dsp: 6, assets: 150}
      heirs:
        text: ひと月後、浜に帰ってきた品の札は、ひどい悪筆だった。隅に几帳面な字で、直しが入っていた。
        effects: [{give: 海燕号の消印}]
        end: {dsp: 6, assets: 150}
      relief:
        text: 桟橋で、ゴンザが三十年遅れの乗船報告をした。潮便局には支局がひとつ増えた。札の字は二十通りになり、どれもあなたの知っている字だ。
        effects: [{give: 海燕号の消印}]
        end: {dsp: 7, assets: 150}

encounters:
  - key: buoy-notes
    title: 結び文
    rows: [0]
    start: meet
    steps:
      meet:
        text: 鐘の籠に、何百もの伝言が結んである。いちばん新しい一枚はあなたの筆跡で、日付は来月だ。
        choices:
          - label: 滲んだ字を読む
            check: research
            tiers:
              - target: 21
                success:
                  text: 「左の樽」。浮標に絡んだ二つの樽の、左には金が入っていた。忘れずに書きに来なければ。
                  effects: [{assets: 22}, {dsp: 1}]
                  go: end
                failure:
                  text: 「右の樽」と読めた。右の樽は機雷だった。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 読まずにおく
            text: 少なくとも、来月までは生きているらしい。
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-chain
    title: 切れた鎖
    rows: [0]
    start: meet
    steps:
      meet:
        text: 浮標の鎖が、海の底へぴんと張っている。切れているはずの先で、何かが引いている。
        choices:
          - label: 巻き上げる
            check: development
            tiers:
              - target: 21
                success:
                  text: 上がってきたのは船の後ろ半分だった。鎖に絡まり、ずっと連れ回されていたのだ。
                  effects: [{table: 難破船の船倉}, {dsp: 1}]
                  go: end
                failure:
                  text: 向こうも巻き上げていた。力は向こうが上だ。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 二度引いてみる
            text: 二度、引き返された。誰も三度目を試そうとは言わなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-hermit
    title: 浮標の住人
    rows: [0]
    start: meet
    steps:
      meet:
        text: 浮標に男が住んでいる。九年前に遭難し、今では助けに来た船に道を教えて暮らしている。
        choices:
          - label: 道を買う
            cost: 55
            text: 男は墨で塗りつぶした紙をくれた。「行けばわかる」
            effects: [{give: 墨塗りの海図}]
            go: end
          - label: 家へ帰るよう説く
            check: standard
            tiers:
              - target: 21
                success:
                  text: 妻がまだ毎朝浜を見にくると話すと、男は髭を剃りはじめた。
                  effects: [{mark: 局の信用}, {dsp: 1}]
                  go: end
                failure:
                  text: 「迷っているのはどっちだ」。言い返せないまま、相談料を取られた。
                  effects: [{assets: -10}]
                  go: end
      end:
        end: {dsp: 0}

  - key: buoy-crossroads
    title: 四つの海
    rows: [0]
    start: meet
    steps:
      meet:
        text: 浮標の北は吹雪、南は夕焼け、東は嵐で、西は夜だ。どの海にも、積荷が漂っている。
        choices:
          - label: 境目を縫って拾う
            check: standard
            tiers:
              - target: 21
                hint: 夕焼けの海へ
                success:
                  text: 片舷に雪を積もらせたまま、温かい樽を拾った。
                  effects: [{give: 火山島の糖蜜酒}]
                  go: end
                failure:
                  text: 鐘が鳴り、海が入れ替わった。出した舟は、嵐の側にいた。
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: 夜の海へ
                success:
                  text: 網に入った闇をほどくと、真珠が残った。
                  effects: [{give: 黒真珠}, {dsp: 1}]
                  go: end
                failure:
                  text: 鐘が鳴り、海が入れ替わった。出した舟は、嵐の側にいた。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 浮標につかまって待つ
            text: 右の頬だけ日に焼けた。
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-truce
    title: 迷子どうし
    rows: [0]
    start: meet
    steps:
      meet:
        text: 商会の艇と赤襷の舟が、同じ浮標に舫っている。片方には水が、片方には羅針盤がある。三日、口をきいていない。
        choices:
          - label: 間を取り持つ
            check: standard
            tiers:
              - target: 21
                success:
                  text: 二隻は並んで帰っていった。港が見えたら、百数えてから追いかける約束だ。
                  effects: [{mark: 商会の信用}, {mark: 赤襷の恩}, {dsp: 1}]
                  go: end
                failure:
                  text: 両方が、初めて意見を一致させてあなたを撃った。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 水を分けて去る
            text: 樽は二隻のちょうど真ん中に浮かべた。
            go: end
      end:
        end: {dsp: 0}

  - key: buoy-bell
    title: 鳴らない鐘
    rows: [0]
    start: meet
    steps:
      meet:
        text: 鐘の舌が落ちている。霧の奥で、音を頼りにしていた船たちが汽笛で呼び合っている。
        choices:
          - label: 舌を鍛え直す
            check: development
            tiers:
              - target: 21
                success:
                  text: 最初のひと打ちで、七隻が現れた。うち二隻は、ずいぶん昔の型だった。礼の金貨も古い。
                  effects: [{assets: 25}, {dsp: 1}]
                  go: end
                failure:
                  text: 揺れる鐘の下は、仕事場には向かなかった。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 朝まで鍋を叩く
            text: 船は無事に通った。料理長とは、しばらく口をきいていない。
            go: end
      end:
        end: {dsp: 0}

  - key: ink-names
    title: 名のない船
    rows: [1]
    start: meet
    steps:
      meet:
        text: 闇の中で、何かが舷側に寄り添ってくる。手で探ると船だ。船名板は、指でも読めないほど磨り減っている。
        choices:
          - label: 名を調べて呼ぶ
            check: research
            tiers:
              - target: 66
                success:
                  text: 呼んだとたん、舷窓に灯がともった。船は積荷をひとつ残し、まっすぐ故郷へ向かった。
                  effects: [{table: 引き取り手のない棚}, {dsp: 1}]
                  go: end
                failure:
                  text: 違う名だった。その名の船が、下から来た。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 竿で押しやる
            text: 船は抵抗しなかった。押されるのに慣れていた。
            go: end
      end:
        end: {dsp: 0}

  - key: ink-squadron
    title: 欠けてゆく星
    rows: [1, 13]
    start: meet
    steps:
      meet:
        text: 誰かが煙草に火をつけた。水平線の星が、端から順に消えていく。
        choices:
          - label: 罐の火まで落とす
            check: standard
            tiers:
              - target: 66
                success:
                  text: 冷えていく船の中で、艦隊が通り過ぎるのを聞いた。
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: 誰かの懐中時計の、夜光の針が見つかった。
                  go: fight
          - label: 灯をすべて点けて迎え撃つ
            text: 照らし出された艦には、どれも窓がなかった。
            go: fight
      fight:
        text: 煤色の舳先が、灯へ殺到する。
        battle: {foe: 無灯艦隊, won: won}
      won:
        text: 艦の消えた水面に、集めていたらしい金の燭台が浮いていた。
        end: {dsp: 1, assets: 50}
      end:
        end: {dsp: 0}

  - key: ink-fireboat
    title: 流された火舟
    rows: [1]
    start: meet
    steps:
      meet:
        text: 錨の切れた火舟が、闇の奥へ流されていく。番人の少年は、自分の舟板を剥がして燃やしている。
        choices:
          - label: 追いついて曳く
            check: standard
            tiers:
              - target: 66
                success:
                  text: 残っていたのは炉と少年と、板三枚だった。火は消えていない。
                  effects: [{mark: 火の縁}, {assets: 40}, {dsp: 2}]
                  go: end
                failure:
                  text: 追っていた灯は、途中から別の何かだった。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 石炭を流してやる
            cost: 燃料15
            text: 遠くで火が大きくなり、ゆっくり列のほうへ戻りはじめた。
            effects: [{mark: 火の縁}]
            go: end
          - label: 見送る
            text: 灯は、思ったより長く見えていた。
            go: end
      end:
        end: {dsp: 0}

  - key: ink-roll
    title: 点呼
    rows: [1]
    start: meet
    steps:
      meet:
        text: 点呼の数は合っている。だが、名簿の何行かが白い。寝台には、誰のものかわからない上着がある。
        choices:
          - label: 全員で思い出す
            check: standard
            tiers:
              - target: 66
                success:
                  text: いびき、借金、下手な歌。ひとつ挙げるたび、闇から濡れた手が舷側にかかった。よその船の者まで上がってきた。
                  effects: [{people: 12}, {dsp: 2}]
                  go: end
                failure:
                  text: 思い出そうとしていた者の名も、白くなった。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 全速で離れる
            text: 誰も悲しまなかった。それがいちばん怖かった。
            effects: [{people: -6}]
            go: end
      end:
        end: {dsp: 0}

  - key: ink-cut
    title: 夜の裾
    rows: [1]
    start: meet
    steps:
      meet:
        text: 闇が帆柱に引っかかり、布のように裂けた。裂け目の向こうは昼だ。
        choices:
          - label: 闇を裁つ道具を作る
            check: development
            tiers:
              - target: 66
                hint: 一枚切り取る
                success:
                  text: 鏡を研いだ鋏で、畳一枚ぶんを切り取った。
                  effects: [{give: 夜の切れ端}, {dsp: 1}]
                  go: end
                failure:
                  text: 闇がほつれ、触れていた者ごと巻き戻った。
                  effects: [{damage: 3D6}]
                  go: end
              - target: 92
                hint: 反物にする
                success:
                  text: 長々と切り取った。その海には今も、細い昼がある。
                  effects: [{give: 夜の切れ端×2}, {dsp: 2}]
                  go: end
                failure:
                  text: 闇がほつれ、触れていた者ごと巻き戻った。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 裂け目の日なたで休む
            text: 交代で、五分ずつ日を浴びた。
            go: end
      end:
        end: {dsp: 0}

  - key: ink-whale
    title: 街を載せた鯨
    rows: [1]
    start: meet
    steps:
      meet:
        text: 燐光を放つ鯨が通る。背には、忘れられた港町がまるごと載っている。鯨は、潜ろうと息を吸いはじめた。
        choices:
          - label: 潜る前に町へ入る
            check: standard
            tiers:
              - target: 66
                success:
                  text: 税関の金庫を担いで、坂を駆け下りた。背後で町が静かに沈む。
                  effects: [{give: 海賊の金貨箱}, {dsp: 1}]
                  go: end
                failure:
                  text: 路地が入り組んでいた。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 町の名を書き留める
            text: 駅の看板を日誌に写した。窓がひとつ、明るくなった。
            go: end
      end:
        end: {dsp: 0}

  - key: hush-bell
    title: 綿を詰めた鐘
    rows: [2]
    start: meet
    steps:
      meet:
        text: 先人の野営地だ。鍋にも靴にも綿が巻いてある。日記の最後の行は「くしゃみが出そうだ」。
        choices:
          - label: 音を立てずに荷を運ぶ
            check: standard
            tiers:
              - target: 40
                success:
                  text: 爪先立ちで三往復。沖へ出てから、全員で咳をした。
                  effects: [{table: 難破船の船倉}, {assets: 20}, {dsp: 1}]
                  go: end
                failure:
                  text: 綿は、ひどい埃だった。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 日記だけ持ち帰る
            text: 表紙の裏に住所がある。最後の頁は、破っておいた。
            go: end
      end:
        end: {dsp: 0}

  - key: hush-mother
    title: 母の声
    rows: [2]
    start: meet
    steps:
      meet:
        text: 見習いの少女が立ち止まった。崖の下の貝が、死んだ母親の声で彼女を呼んでいる。本物の、最後の声だ。
        choices:
          - label: 貝を取りに降りる
            check: standard
            tiers:
              - target: 40
                success:
                  text: 少女はひと晩だけ聞き、朝、あなたに渡した。「もう覚えたから」
                  effects: [{give: 声の入った貝}, {dsp: 1}]
                  go: end
                failure:
                  text: 崖の下には、呼ばれて降りた者の骨が並んでいた。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 耳をふさいで連れ戻す
            text: 少女は暴れ、あなたの手に歯形を残した。声は立てなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: hush-boats
    title: 号令の木霊
    rows: [2]
    start: meet
    steps:
      meet:
        text: 入江から「錨を上げろ」と、あなたの声がした。水夫たちが従いかける。空の丸木舟が滑り出てきた。
        choices:
          - label: 手旗だけで船団を動かす
            check: standard
            tiers:
              - target: 40
                success:
                  text: 真似る声がなくなると、舟は所在なげに漂った。
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: 手旗を読み違えた者が、大声で訊き返した。
                  go: fight
          - label: 砲声でかき消す
            text: 砲声も、そっくり返ってきた。
            go: fight
      fight:
        text: 舟は、こちらの突撃の声を上げている。
        battle: {foe: 木霊舟, won: won}
      won:
        text: 割れた舟底から、持ち主たちの指輪がこぼれた。
        end: {dsp: 1, assets: 35}
      end:
        end: {dsp: 0}

  - key: hush-monks
    title: 黙る人々
    rows: [2]
    start: meet
    steps:
      meet:
        text: 島に修道院がある。声を捨てに来た人々だ。院長が石板を見せる。「三日黙って座れた客には、贈り物をする」
        choices:
          - label: 座る
            check: standard
            tiers:
              - target: 40
                success:
                  text: 三日目、雪の積もる音が聞こえた。院長は、古い石板を一枚くれた。
                  effects: [{give: 沈都の石板}, {dsp: 1}]
                  go: end
                failure:
                  text: 二日目の晩、寝言を言った。
                  effects: [{mark: かすれ声 -4}, {assets: -15}]
                  go: end
          - label: 会釈して去る
            text: 院長は石板に「賢明」と書いた。使いこまれた字だった。
            go: end
      end:
        end: {dsp: 0}

  - key: hush-pearl
    title: 悲鳴の真珠
    rows: [2]
    start: meet
    steps:
      meet:
        text: 貝は、呑んだ悲鳴を真珠にする。浅瀬に大粒が見える。こじ開ければ、悲鳴も一緒に出てくる。
        choices:
          - label: 音を殺す箱を作る
            check: development
            tiers:
              - target: 40
                hint: ひとつ開ける
                success:
                  text: 箱が少し震え、黒い粒がふたつ転がり出た。
                  effects: [{give: 黒真珠×2}, {dsp: 1}]
                  go: end
                failure:
                  text: 蝶番から漏れた。島じゅうの貝が唱和した。
                  effects: [{damage: 2D6}]
                  go: end
              - target: 56
                hint: いちばん大きいのを開ける
                success:
                  text: 箱は一刻も震えつづけた。何があったのかは、考えないことにした。
                  effects: [{give: 黒真珠×4}, {dsp: 1}]
                  go: end
                failure:
                  text: 蝶番から漏れた。島じゅうの貝が唱和した。
                  effects: [{damage: 2D6}]
                  go: end
          - label: そっとしておく
            text: 浅瀬は、たいへん美しかった。
            go: end
      end:
        end: {dsp: 0}

  - key: hush-tide
    title: 閉じる入江
    rows: [2]
    start: meet
    steps:
      meet:
        text: 錨を下ろした入江の両岸が、さっきより近い。白い崖には、年輪のような筋がある。
        choices:
          - label: 貝柱を探して突く
            check: research
            tiers:
              - target: 40
                success:
                  text: 入江はあくびのように開き、奥に溜めこんだ船を吐き出した。
                  effects: [{table: 難破船の船倉}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: 突いたのは、くすぐったい場所だった。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 錨を捨てて逃げる
            text: 船尾の旗竿を噛み取られただけで済んだ。
            effects: [{assets: -12}]
            go: end
      end:
        end: {dsp: 0}

  - key: saw-toll
    title: 通行料
    rows: [3]
    start: meet
    steps:
      meet:
        text: 岩陰から早舟が三艘。「米か、金か、鉛玉か」。口上を述べる若者の腹が鳴った。
        choices:
          - label: 払う
            cost: 12
            text: 受取に、赤い布の切れ端をくれた。
            go: end
          - label: 貸しがあると言う
            requires: [{mark: 赤襷の恩}]
            text: 若者は真っ赤になり、瀬戸の出口まで先導した。
            go: end
          - label: 舟を増やす算段を教える
            check: standard
            tiers:
              - target: 21
                success:
                  text: 襲うより、水先案内のほうが儲かる。最初の客になってやった。
                  effects: [{mark: 赤襷の恩}, {dsp: 1}]
                  go: end
                failure:
                  text: 「説教は食えねえ」
                  go: fight
      fight:
        text: 早舟が、砲の下へもぐりこむ。
        battle: {foe: 赤襷の早舟隊, won: won}
      won:
        text: 捨てていった弁当箱の中身は、海藻だけだった。
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: saw-ironjaw
    title: 終わらない封鎖
    rows: [3]
    start: meet
    steps:
      meet:
        text: ここは老艦テツアゴの持ち場だ。無人の戦艦が、六十年前の合言葉を求めてくるという。旗艦でも無事では済まない相手だ。
        choices:
          - label: 古い信号書を調べる
            check: research
            tiers:
              - target: 21
                success:
                  text: 合言葉は「母さん元気か」だった。誰も通れなかった水路には、手つかずの難破船がある。
                  effects: [{table: 難破船の船倉}, {dsp: 1}]
                  go: end
                failure:
                  text: 間違った信号に、古い係維機雷が応えた。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 戦争を終わらせにいく
            text: 戦闘旗を揚げ、水路へ入る。
            go: fight
          - label: 遠回りする
            text: 三日かかった。みな、そうしている。
            effects: [{fuel: -3}]
            go: end
      fight:
        text: 錆の匂いが濃くなる。
        battle: {foe: 老艦テツアゴ, won: won}
      won:
        text: 水路は静かだ。海鵜が、巣をかける場所を探している。
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: saw-teeth
    title: 歯の間
    rows: [3]
    start: meet
    steps:
      meet:
        text: 引き潮で、岩の歯に挟まった商船が現れた。潮が戻るまで一時間。戻れば、鋸が動きだす。
        choices:
          - label: 船倉へ入る
            check: standard
            tiers:
              - target: 21
                hint: 手前の荷だけ
                success:
                  text: 足首に水が来たところで切り上げた。
                  effects: [{table: 難破船の船倉}]
                  go: end
                failure:
                  text: 潮は、暦より早く戻った。
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: 船底まで
                success:
                  text: 最後の者は、荷を頭に載せて泳いで出た。
                  effects: [{table: 難破船の船倉}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: 潮は、暦より早く戻った。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 挽かれるのを見届ける
            text: 切り口は、船匠が感心するほどきれいだった。
            go: end
      end:
        end: {dsp: 0}

  - key: saw-lamps
    title: 無いはずの港
    rows: [3]
    start: meet
    steps:
      meet:
        text: 海図に無い港の灯が見える。酒場の歌まで聞こえる。前を行く漁船が、そちらへ舵を切った。
        choices:
          - label: 漁船の前へ回りこむ
            check: standard
            tiers:
              - target: 21
                success:
                  text: 岩の三間手前で止めた。漁師は震える手で、今日の水揚げを全部よこした。
                  effects: [{assets: 20}, {dsp: 1}]
                  go: end
                failure:
                  text: 間に合わず、こちらの舟まで岩に乗った。提灯が動きだす。
                  effects: [{damage: 1D4}]
                  go: fight
          - label: 灯を撃つ
            text: 歌が止んだ。
            go: fight
      fight:
        text: 港が、三艘の舟に分かれた。
        battle: {foe: 偽灯団, won: won}
      won:
        text: あとには、蓄音機がひとつ浮いていた。
        end: {dsp: 0, assets: 5}
      end:
        end: {dsp: 0}

  - key: saw-search
    title: 臨検
    rows: [3]
    start: meet
    steps:
      meet:
        text: 岩から拾い上げた母子を毛布にくるんだところへ、取立船隊が来た。「逃亡債務者を見なかったか」
        choices:
          - label: しらを切る
            check: standard
            tiers:
              - target: 21
                success:
                  text: 母親は料理長の妻に、子は料理長の子になった。料理長はまんざらでもない。
                  effects: [{mark: 赤襷の恩}, {people: 2}, {dsp: 1}]
                  go: end
                failure:
                  text: 毛布がくしゃみをした。
                  go: fight
          - label: 借金を払ってやる
            cost: 25
            text: 元金は3だった。
            effects: [{mark: 赤襷の恩}]
            go: end
          - label: 商会の顔を使う
            requires: [{mark: 商会の信用, at_least: 2}]
            text: 士官は敬礼し、毛布から目をそらした。
            go: end
          - label: 引き渡す
            text: 母親は毛布をきちんと畳んで返した。
            effects: [{mark: 赤襷の恩 -1}]
            go: end
      fight:
        text: 士官が明細を読み上げる。
        battle: {foe: 商会の取立船隊, won: won}
      won:
        text: 請求書は、あとで届くそうだ。
        effects: [{mark: 商会の信用 -1}]
        end: {dsp: 1}
      end:
        end: {dsp: 0}

  - key: saw-whirl
    title: 渦の目
    rows: [3]
    start: meet
    steps:
      meet:
        text: 大渦の真ん中に、乾いた海底が見えている。何百年ぶんの落とし物が、重さの順に輪を描いている。
        choices:
          - label: 綱渡りの籠を組む
            check: development
            tiers:
              - target: 21
                success:
                  text: いちばん内側の輪は、金だった。
                  effects: [{assets: 28}, {dsp: 1}]
                  go: end
                failure:
                  text: 渦が、まばたきをした。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 渦の縁で勢いをもらう
            text: 石炭を焚かずに瀬戸を抜けた。全員、しばらくまっすぐ歩けなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: goat-school
    title: 山羊の学校
    rows: [4]
    start: meet
    steps:
      meet:
        text: 教室の黒板に、四十年前の宿題が残っている。「島の宝のありかを、この図から求めよ」。図の下半分は舐め取られている。
        choices:
          - label: 宿題を解く
            check: research
            tiers:
              - target: 10
                hint: 校庭を掘る
                success:
                  text: 缶の中に、子どもたちの小遣いと「みんな」と書いた紙。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 答えは便所の真下と出た。床が抜けた。
                  effects: [{damage: 1D2}]
                  go: end
              - target: 18
                hint: 応用問題まで解く
                success:
                  text: 先生は本気だった。井戸の底に、村の隠し金がある。
                  effects: [{assets: 22}, {dsp: 1}]
                  go: end
                failure:
                  text: 答えは便所の真下と出た。床が抜けた。
                  effects: [{damage: 1D2}]
                  go: end
          - label: 黒板に丸をつける
            text: 最前列の山羊が、満足そうに鳴いた。
            go: end
      end:
        end: {dsp: 0}

  - key: goat-orchard
    title: 崖の蜜柑
    rows: [4]
    start: meet
    steps:
      meet:
        text: 山羊も届かない張り出しに、光る実が生っている。下では山羊たちが、何年も落ちるのを待っている。
        choices:
          - label: 綱で降りる
            check: standard
            tiers:
              - target: 14
                success:
                  text: 苗を一本掘り、実はぜんぶ下へ落としてやった。その晩、山羊がほのかに光った。
                  effects: [{give: 月光蜜柑の苗}, {dsp: 1}]
                  go: end
                failure:
                  text: 上に残した綱の端を、山羊が食べた。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 一緒に待つ
            text: 落ちなかった。山羊は、わかるよという顔をした。
            go: end
      end:
        end: {dsp: 0}

  - key: goat-graves
    title: 墓参り
    rows: [4]
    start: meet
    steps:
      meet:
        text: 立入禁止の浜に、老夫婦が小舟で来ている。息子の墓は山の上だ。沖には商会の見回りの煙が見える。
        choices:
          - label: 背負って登る
            check: standard
            tiers:
              - target: 14
                success:
                  text: 線香一本ぶんの時間があった。ふたりは、島の外の四十年を早口で報告した。
                  effects: [{mark: 局の信用}, {dsp: 1}]
                  go: end
                failure:
                  text: 下りで見つかり、四人ぶんの罰金を払った。ふたりは、それでも晴れた顔だった。
                  effects: [{assets: -10}]
                  go: end
          - label: 花だけ預かる
            text: 墓に供えて三歩さがると、山羊が来た。
            go: end
      end:
        end: {dsp: 0}

  - key: goat-mine
    title: 試掘坑
    rows: [4]
    start: meet
    steps:
      meet:
        text: 商会の捨てた坑道から、子山羊の声がする。支柱は腐り、奥には置き去りの機材が光っている。
        choices:
          - label: 支柱を組み直す
            check: development
            tiers:
              - target: 10
                hint: 子山羊まで
                success:
                  text: 子山羊は礼も言わず、工具箱の上から跳び降りた。
                  effects: [{give: 工具箱}]
                  go: end
                failure:
                  text: 天井が落ちた。子山羊は無事だった。
                  effects: [{damage: 1D3}]
                  go: end
              - target: 14
                hint: 機材まで
                success:
                  text: 機材を運び出した。子山羊は、自分で別の穴から出ていた。
                  effects: [{give: 発掘用具一式}, {dsp: 1}]
                  go: end
                failure:
                  text: 天井が落ちた。子山羊は無事だった。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 母山羊を連れてくる
            text: ひと声で出てきた。閉じこめられてなど、いなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: goat-boarders
    title: 乗りこまれる
    rows: [4]
    start: meet
    steps:
      meet:
        text: 上陸から戻ると、山羊が三十頭、旗艦に乗っていた。一頭は海図室にいる。
        choices:
          - label: 群れの長と話をつける
            check: standard
            tiers:
              - target: 10
                success:
                  text: 古い帆一枚で手を打った。甲板には、上等の毛が山ほど残った。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 交渉の間に、帳簿と財布が食べられた。
                  effects: [{assets: -8}]
                  go: end
          - label: 汽笛を鳴らす
            text: 二十九頭が降りた。残る一頭は、三日後に見つかった。
            effects: [{assets: -2}]
            go: end
      end:
        end: {dsp: 0}

  - key: goat-still
    title: 止まった食卓
    rows: [4]
    start: meet
    steps:
      meet:
        text: 一軒だけ、山羊の入らない家がある。食卓は四人ぶん整い、戸には「すぐ戻ります」の札。床の間に古い羅針盤がある。
        choices:
          - label: 持ち主を突き止める
            check: research
            tiers:
              - target: 14
                success:
                  text: 柱の背比べの名から、段々島の孫娘に行き着いた。局が謝礼を出した。
                  effects: [{assets: 10}, {mark: 局の信用}, {dsp: 1}]
                  go: end
                failure:
                  text: 屋根裏を調べていて、山羊が入らない理由を知った。蜂だ。
                  effects: [{damage: 1}]
                  go: end
          - label: 埃を払って戸を閉める
            text: 札は、そのままにしておいた。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-piano
    title: 漂うピアノ
    rows: [5]
    start: meet
    steps:
      meet:
        text: 鏡のような海に、ピアノが一台浮いている。札には「十二年前、引越しの途中」。うねりのたびに、低い音がひとつ鳴る。
        choices:
          - label: 吊り上げる
            check: development
            tiers:
              - target: 10
                hint: 部品を売る
                success:
                  text: 胴は崩れたが、鍵盤は売れる。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 綱が切れた。すさまじい和音だった。
                  effects: [{damage: 1D2}]
                  go: end
              - target: 14
                hint: 無傷で届ける
                success:
                  text: 持ち主は、十二年前に止めた小節から弾きはじめた。
                  effects: [{mark: 局の信用}, {assets: 6}, {dsp: 1}]
                  go: end
                failure:
                  text: 綱が切れた。すさまじい和音だった。
                  effects: [{damage: 1D2}]
                  go: end
          - label: 一曲弾いて流す
            text: あと三年もすれば着くだろう。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-sleep
    title: 大あくび
    rows: [5]
    start: meet
    steps:
      meet:
        text: 舵手があくびをし、見張りにうつり、罐の火までとろとろしはじめた。隣には、苔の生えた船が眠っている。
        choices:
          - label: 隣の船を起こす
            check: standard
            tiers:
              - target: 14
                success:
                  text: 船長は「五分だけ」のつもりだった。六年ぶんの給金の使い道がないと、礼をはずんだ。
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: 起こしに行った者が寝た。迎えの者も寝た。食糧が十日ぶん傷んだ。
                  effects: [{assets: -8}]
                  go: end
          - label: 唐辛子を噛んで抜ける
            text: 全員泣きながら、灘を渡った。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-amber
    title: 灰色の塊
    rows: [5]
    start: meet
    steps:
      meet:
        text: 昼寝中の抹香鯨の鼻先に、灰色の塊が浮いている。風下の者が、うっとりした顔になった。
        choices:
          - label: 櫂に布を巻いて近づく
            check: standard
            tiers:
              - target: 10
                hint: かけらを拾う
                success:
                  text: 寝息に合わせて漕ぎ、かけらをすくった。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 鯨が寝返りを打った。
                  effects: [{damage: 1D3}]
                  go: end
              - target: 18
                hint: 塊ごといただく
                success:
                  text: 大きな目が開き、あなたを見て、また閉じた。
                  effects: [{give: 龍涎香}, {dsp: 1}]
                  go: end
                failure:
                  text: 鯨が寝返りを打った。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 寝かせておく
            text: 潮吹きに、小さな虹がかかっていた。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-bottles
    title: 瓶の原
    rows: [5]
    start: meet
    steps:
      meet:
        text: 見渡すかぎり、手紙入りの瓶だ。どれも同じ字で、番号が振ってある。一番は「助けて」、四千番は詩になっている。
        choices:
          - label: 流れから差出人の島を割り出す
            check: research
            tiers:
              - target: 14
                success:
                  text: 詩人は救助を断り、原稿料の前借りで空き瓶を求めた。詩集は港でよく売れた。
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: 三日探して、瓶で推進器を傷めた。
                  effects: [{assets: -7}]
                  go: end
          - label: 感想を書いて流す
            text: 「二千番台がよかった」と書いた。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-race
    title: 世界一遅い追跡
    rows: [5]
    start: meet
    steps:
      meet:
        text: 帆を垂らした密輸船を、石炭の切れた税関艇が追っている。差は三十間。四日前からだ。どちらも曳いてくれと叫ぶ。
        choices:
          - label: 両方に競らせる
            check: standard
            tiers:
              - target: 14
                success:
                  text: 両方から受け取り、両方を曳いた。差は三十間のままだ。
                  effects: [{assets: 11}]
                  go: end
                failure:
                  text: 二隻は示し合わせ、あなたを無許可営業で訴えた。
                  effects: [{assets: -8}]
                  go: end
          - label: 密輸船を曳く
            cost: 燃料5
            text: 積荷は、瀬戸の村へ行く熱さましだった。
            effects: [{mark: 赤襷の恩}, {mark: 商会の信用 -1}]
            go: end
          - label: 応援だけする
            text: 翌朝振り返ると、差は二十九間になっていた。
            go: end
      end:
        end: {dsp: 0}

  - key: siesta-net
    title: 主のない網
    rows: [5, 9]
    start: meet
    steps:
      meet:
        text: 持ち主を失った流し網が、ひとりで漁を続けている。海亀が三頭と、誰かの荷が掛かっている。
        choices:
          - label: 潜って切る
            check: standard
            tiers:
              - target: 10
                success:
                  text: 亀は振り返らずに去り、荷は甲板に揚がった。
                  effects: [{table: かえり潮の荷}]
                  go: end
                failure:
                  text: 網は、獲物をひとつ増やした。
                  effects: [{damage: 1D2}]
                  go: end
          - label: 旗を立てて印にする
            text: 竿の届く一頭だけは、逃がしてやれた。
            go: end
      end:
        end: {dsp: 0}

  - key: home-beach
    title: 朝の浜
    rows: [6]
    start: meet
    steps:
      meet:
        text: 今朝の浜は大漁で、局員の手が足りない。札の濡れた品が、ひと山残っている。
        choices:
          - label: 札を読み解く
            check: research
            tiers:
              - target: 7
                hint: 読めるものだけ
                success:
                  text: 入れ歯が三つ、持ち主に戻った。引き取り手のない品は、手伝いの取り分だ。
                  effects: [{table: かえり潮の荷}]
                  go: end
                failure:
                  text: 恋文を、違うほうの兄弟に届けた。菓子折り代がかかった。
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: 最後の一枚まで
                success:
                  text: 真っ白な札の筆圧を読み、指輪を八十歳の花嫁に届けた。
                  effects: [{assets: 8}, {dsp: 1}]
                  go: end
                failure:
                  text: 恋文を、違うほうの兄弟に届けた。菓子折り代がかかった。
                  effects: [{assets: -3}]
                  go: end
          - label: 見物する
            text: あなたのなくしたものは、今朝も無かった。
            go: end
      end:
        end: {dsp: 0}

  - key: home-claim
    title: 持ち主がふたり
    rows: [6]
    start: meet
    steps:
      meet:
        text: 帰ってきた釣竿を、老人ふたりが引っ張り合っている。札には「ゲンさんへ」。ふたりともゲンさんだ。
        choices:
          - label: 裁く
            check: standard
            tiers:
              - target: 7
                hint: 日替わりにする
                success:
                  text: ふたりは毎日、受け渡しのついでに一緒に釣っている。釣果が届いた。
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: 竿が折れ、ふたりは仲良くあなたに弁償させた。
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: 本当の持ち主を当てる
                success:
                  text: 握りの減り方は左利きだ。三人目のゲンさんが、泣いて喜んだ。
                  effects: [{assets: 8}, {dsp: 1}]
                  go: end
                failure:
                  text: 竿が折れ、ふたりは仲良くあなたに弁償させた。
                  effects: [{assets: -4}]
                  go: end
          - label: 関わらない
            text: 夕方通ると、まだ引いていた。
            go: end
      end:
        end: {dsp: 0}

  - key: home-launch
    title: 進水式
    rows: [6]
    start: meet
    steps:
      meet:
        text: 新造船が、船台の途中で止まった。楽隊は同じ曲を四度吹いている。テツの額に青筋が立った。
        effects: [{discover: 船匠テツ}]
        choices:
          - label: 滑らせる工夫をする
            check: development
            tiers:
              - target: 7
                hint: 祝いの鰻を使う
                success:
                  text: 船はぬるりと海へ出た。祝儀が出た。料理は出なかった。
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: 船は急に動き、来賓席を連れていった。濡れた礼服の洗濯代を持つ。
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: 船台の歪みを直す
                success:
                  text: 楔ひとつで、船は音もなく滑った。「沈まん」とテツがあなたに言った。
                  effects: [{give: 工具箱}, {dsp: 1}]
                  go: end
                failure:
                  text: 船は急に動き、来賓席を連れていった。濡れた礼服の洗濯代を持つ。
                  effects: [{assets: -4}]
                  go: end
          - label: 楽隊に加わる
            text: 九度目で、船のほうが根負けした。
            go: end
      end:
        end: {dsp: 0}

  - key: home-stowaway
    title: 樽の中の志願者
    rows: [6]
    start: meet
    steps:
      meet:
        text: 積みこんだ林檎の樽から、少女が出てきた。十六だと言う。桟橋では、父親が樽をひとつずつ開けている。
        choices:
          - label: 父親を説得する
            check: standard
            tiers:
              - target: 10
                success:
                  text: 父親は弁当を持ってきていた。止めるためではなく、渡すために探していたのだ。
                  effects: [{people: 1}, {assets: 3}]
                  go: end
                failure:
                  text: 娘は連れ戻され、食べた林檎の代金は戻らなかった。
                  effects: [{assets: -2}]
                  go: end
          - label: 樽ごと返す
            text: 樽の中から「来年また来る」と声がした。
            go: end
      end:
        end: {dsp: 0}

  - key: home-shrine
    title: なくしもの神社
    rows: [6]
    start: meet
    steps:
      meet:
        text: 帰ってきてほしくないものを納める社がある。神主は、何度捨てても浜に戻る肖像画に困っている。
        choices:
          - label: 絵の裏を調べる
            check: research
            tiers:
              - target: 10
                success:
                  text: 裏に遺言が貼ってあった。帰りたがっていたのは、絵ではなかった。
                  effects: [{assets: 7}]
                  go: end
                failure:
                  text: 絵はあなたの船室に帰ってくるようになった。お祓い代を払う。
                  effects: [{assets: -3}]
                  go: end
          - label: 航海の無事を祈る
            requires: [{mark: 追い風, at_most: 0}]
            cost: 5
            text: お守りには「なくしても帰ります」とある。
            effects: [{mark: 追い風 +1}]
            go: end
          - label: 手を合わせて帰る
            text: 肖像画の目が、浜のほうを見ていた。
            go: end
      end:
        end: {dsp: 0}

  - key: home-tavern
    title: ほら吹きの晩
    rows: [6, 8]
    start: meet
    steps:
      meet:
        text: 酒場でほら話の大会が開かれている。去年の優勝者は、本当のことを話していたとわかって失格になった。
        choices:
          - label: 一席ぶつ
            check: standard
            tiers:
              - target: 7
                hint: 大きな魚の話
                success:
                  text: 手堅く笑いを取り、飲み代が浮いた。
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: 「それ、うちの叔父だ」と声がした。全員に一杯おごる。
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: 親切な取立人の話
                success:
                  text: あまりの荒唐無稽に、満場が立ち上がった。
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: 「それ、うちの叔父だ」と声がした。全員に一杯おごる。
                  effects: [{assets: -4}]
                  go: end
          - label: 聞き役に回る
            text: 闇の底に郵便局があるという話は、最下位だった。
            go: end
      end:
        end: {dsp: 0}

  - key: sound-tub
    title: たらいの船長
    rows: [7]
    start: meet
    steps:
      meet:
        text: 醤油を借りた帰りの子どもが、潮に流されている。助けは要らない、と本人は言っている。
        choices:
          - label: 面子を立てて助ける
            check: standard
            tiers:
              - target: 7
                hint: 水先案内を頼む
                success:
                  text: 子どもは綱を取り、船団を港まで率いた。母親がこっそり駄賃をくれた。
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: 子どもは無事、醤油は海へ。弁償する。
                  effects: [{assets: -2}]
                  go: end
              - target: 13
                hint: 船の波で押す
                success:
                  text: 本人は最後まで、自力で着いたと思っている。見ていた漁師たちが帽子を取った。
                  effects: [{assets: 7}, {dsp: 1}]
                  go: end
                failure:
                  text: 子どもは無事、醤油は海へ。弁償する。
                  effects: [{assets: -2}]
                  go: end
          - label: たらいごと吊り上げる
            text: 港に着くまで、口をきいてもらえなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: sound-thieves
    title: 早起きの舟
    rows: [7]
    start: meet
    steps:
      meet:
        text: 二艘の伝馬船が網を揚げている。浮子の印と、舟の印が違う。
        choices:
          - label: 声をかける
            check: standard
            tiers:
              - target: 7
                success:
                  text: 「手伝っていただけだ」と言うので、持ち主の家まで運ぶのも手伝わせた。
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: 返事は、よく肥えた鯖だった。
                  go: fight
          - label: 捕まえる
            text: 旗艦の影が、二艘にかぶさる。
            go: fight
      fight:
        text: 泥棒は魚を投げて抗戦する。
        battle: {foe: 網泥棒, won: won}
      won:
        text: 甲板に、夕飯には十分な弾が残った。
        end: {dsp: 0, assets: 2}
      end:
        end: {dsp: 0}

  - key: sound-wedding
    title: 嫁入り舟
    rows: [7]
    start: meet
    steps:
      meet:
        text: 花嫁の舟が、舵を折って回っている。潮が変わる前に着かないと、縁起が悪いという。花嫁は、あまり急いでいない。
        choices:
          - label: 舵を直す
            check: development
            tiers:
              - target: 7
                success:
                  text: 嫁入り道具の俎板が、いい舵になった。祝いの柿をもらう。
                  effects: [{give: 段々島の干し柿}]
                  go: end
                failure:
                  text: 俎板も折った。弁償して、曳いていく。
                  effects: [{assets: -3}]
                  go: end
          - label: 花嫁にわけを訊く
            check: standard
            tiers:
              - target: 13
                success:
                  text: 袖から鋸が出てきた。舟は来たほうへ戻り、桟橋で待っていた別の誰かが泣いた。
                  effects: [{dsp: 1}]
                  go: end
                failure:
                  text: 仲人に睨まれ、祝儀を包まされた。
                  effects: [{assets: -3}]
                  go: end
      end:
        end: {dsp: 0}

  - key: sound-dolphins
    title: 海豚の商売
    rows: [7]
    start: meet
    steps:
      meet:
        text: 海豚が、海の底で拾った物をくわえてくる。魚と交換らしい。相場には、うるさい。
        choices:
          - label: 駆け引きする
            check: standard
            tiers:
              - target: 7
                hint: 手前の一頭と
                success:
                  text: 鰯三匹で話がついた。
                  effects: [{table: かえり潮の荷}]
                  go: end
                failure:
                  text: 魚は先払いだった。海豚は笑った顔のまま去った。
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: 群れの元締めと
                success:
                  text: 傷だらけの老海豚が、とっておきを出してきた。
                  effects: [{give: 富士壺の塊 → 虹色珊瑚}, {dsp: 1}]
                  go: end
                failure:
                  text: 魚は先払いだった。海豚は笑った顔のまま去った。
                  effects: [{assets: -3}]
                  go: end
          - label: 競走だけする
            text: 向こうは、後ろ向きで勝った。
            go: end
      end:
        end: {dsp: 0}

  - key: sound-squall
    title: 通り雨
    rows: [7]
    start: meet
    steps:
      meet:
        text: 黒い雲が走ってくる。洗濯物を満艦飾にした渡し舟は、まだ気づいていない。
        choices:
          - label: 風上に入って盾になる
            check: standard
            tiers:
              - target: 7
                success:
                  text: 雨はすべて旗艦が受けた。乾いた敷布の持ち主たちが、小銭を集めてくれた。
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: 敷布は雨を免れ、あなたの煤煙を浴びた。
                  effects: [{assets: -3}]
                  go: end
          - label: 甲板で体を洗う
            text: 全員が石鹸を塗り終えたところで、雨はやんだ。
            go: end
      end:
        end: {dsp: 0}

  - key: sound-anchor
    title: 錨に掛かったもの
    rows: [7]
    start: meet
    steps:
      meet:
        text: 錨が上がらない。覗くと、海底の古い荷車に掛かっている。荷台には、まだ何か載っている。
        choices:
          - label: 潜る
            check: standard
            tiers:
              - target: 7
                hint: 錨だけ外す
                success:
                  text: ついでに、御者台の小銭を拾ってきた。
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: 荷車が傾き、潜り手を下敷きにした。
                  effects: [{damage: 1}]
                  go: end
              - target: 13
                hint: 荷も揚げる
                success:
                  text: 水道が陸だった頃の荷だ。壺の中の種籾は、まだ生きている。
                  effects: [{give: 潮麦の種籾}, {dsp: 1}]
                  go: end
                failure:
                  text: 荷車が傾き、潜り手を下敷きにした。
                  effects: [{damage: 1}]
                  go: end
          - label: 綱を切る
            text: そのうち、浜に帰ってくるだろう。
            effects: [{assets: -1}]
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-harvest
    title: 柿もぎ
    rows: [8]
    start: meet
    steps:
      meet:
        text: 明日は嵐だ。頂の柿を今日じゅうに下ろしたいが、三百段を往復できる若い者がいない。
        choices:
          - label: 索道を張る
            check: development
            tiers:
              - target: 7
                hint: 籠をひとつ
                success:
                  text: 日暮れに最後の籠が下りた。駄賃は現物だ。
                  effects: [{give: 段々島の干し柿}]
                  go: end
                failure:
                  text: 柿は、たいへんな速さで海へ届いた。
                  effects: [{assets: -4}]
                  go: end
              - target: 13
                hint: 上りにも使えるように
                success:
                  text: 頂の婆さまが、二十年ぶりに海を触りに下りてきた。
                  effects: [{give: 段々島の干し柿×2}, {dsp: 1}]
                  go: end
                failure:
                  text: 柿は、たいへんな速さで海へ届いた。
                  effects: [{assets: -4}]
                  go: end
          - label: 担いで下ろす
            text: 翌日、船団の誰も梯子を昇れなかった。
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-assessor
    title: 査定の日
    rows: [8]
    start: meet
    steps:
      meet:
        text: 査定人クイルが、寡婦の家の牛に赤札を貼ろうとしている。彼は小声で言う。「これが牛でなければ、貼れないのですが」
        effects: [{discover: 査定人クイル}]
        choices:
          - label: 牛ではないと論じる
            check: standard
            tiers:
              - target: 7
                hint: 農具だと言う
                success:
                  text: 農具は差し押さえられない。寡婦が乾酪をくれた。
                  effects: [{assets: 4}]
                  go: end
                failure:
                  text: 牛が鳴いた。手数料はあなた持ちだ。
                  effects: [{assets: -3}]
                  go: end
              - target: 13
                hint: 家族だと言う
                success:
                  text: 牛は戸籍に載り、扶養控除がついた。クイルは判例集に書き加えた。
                  effects: [{mark: 商会の信用}, {dsp: 1}]
                  go: end
                failure:
                  text: 牛が鳴いた。手数料はあなた持ちだ。
                  effects: [{assets: -3}]
                  go: end
          - label: 黙って見ている
            text: クイルは、糊の弱い札を選んで貼った。
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-wall
    title: 石垣の字
    rows: [8]
    start: meet
    steps:
      meet:
        text: 崩れた石垣の石に、裏返しの文字がある。畑は、もっと古い何かを崩して積んだものらしい。
        choices:
          - label: 石を並べ直して読む
            check: research
            tiers:
              - target: 7
                hint: 一段ぶん
                success:
                  text: 「水は上から順に」とあった。上の段の者が、拓本を買った。
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: 抜いてはいけない石を抜いた。
                  effects: [{assets: -5}]
                  go: end
              - target: 13
                hint: 崩れた全部
                success:
                  text: 続きは「ただし日照りの年は逆とする」。下の段の者が、もっと高く買った。
                  effects: [{assets: 10}, {dsp: 1}]
                  go: end
                failure:
                  text: 抜いてはいけない石を抜いた。
                  effects: [{assets: -5}]
                  go: end
          - label: 積み直しを手伝う
            text: 字は、また内側を向いた。
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-boar
    title: 段を下りる猪
    rows: [8]
    start: meet
    steps:
      meet:
        text: 猪が一日に一段ずつ、畑を食べながら下りてくる。今日は百十二段目だ。
        choices:
          - label: 百十三段目で待つ
            check: standard
            tiers:
              - target: 7
                hint: 柵で追い返す
                success:
                  text: 猪は一段ずつ上りはじめた。下の段から礼が出た。
                  effects: [{assets: 5}]
                  go: end
                failure:
                  text: 猪はその日、二段進んだ。待ち伏せの者を乗せて。
                  effects: [{damage: 1}]
                  go: end
              - target: 13
                hint: 生け捕る
                success:
                  text: 猪は山羊ヶ島へ送られ、今は役場に勤めている。
                  effects: [{assets: 9}, {dsp: 1}]
                  go: end
                failure:
                  text: 猪はその日、二段進んだ。待ち伏せの者を乗せて。
                  effects: [{damage: 1}]
                  go: end
          - label: 浜に着く日を計算する
            text: 村は、その日に鍋の用意をすることにした。
            go: end
      end:
        end: {dsp: 0}

  - key: terrace-dye
    title: 藍の甕
    rows: [8]
    start: meet
    steps:
      meet:
        text: 染め屋の藍が、三日前から機嫌を損ねている。百年継ぎ足した甕だ。主人は甕に謝っている。
        choices:
          - label: 甕を診る
            check: research
            tiers:
              - target: 10
                success:
                  text: 寒がっていただけだ。布団を巻くと、泡が花のように立った。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 肘まで青くなった。石鹸代がかかる。
                  effects: [{assets: -2}]
                  go: end
          - label: 売れ残りを買う
            cost: 24
            text: 主人は、これが最後の青かもしれないと言って包んだ。
            effects: [{give: 群島の藍染}]
            go: end
          - label: 一緒に謝る
            text: 泡がひとつ、上がった。
            go: end
      end:
        end: {dsp: 0}

  - key: margin-rose
    title: 方位盤の下
    rows: [9]
    start: meet
    steps:
      meet:
        text: 海図で方位盤が描いてある場所に、本当に八方へ尖った岩礁がある。北の岬の先で、何かが光る。
        choices:
          - label: 測量しながら入る
            check: research
            tiers:
              - target: 10
                hint: 外周を測る
                success:
                  text: 北が三度ずれていた。海図屋が訂正を買い取る。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 北北東にも、岩があった。
                  effects: [{damage: 1D3}]
                  go: end
              - target: 18
                hint: 中心まで入る
                success:
                  text: 中心の岩に、最初の製図師が道具を置き忘れていた。
                  effects: [{give: 富士壺の塊 → 星読みの羅針盤}, {dsp: 1}]
                  go: end
                failure:
                  text: 北北東にも、岩があった。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 遠くから写生する
            text: 描き上がった図は、ただの方位盤に見えた。
            go: end
      end:
        end: {dsp: 0}

  - key: margin-serpent
    title: 挿絵の海蛇
    rows: [9]
    start: meet
    steps:
      meet:
        text: 海図の挿絵そっくりの海蛇が出た。絵が下手だったせいで、左右の目の高さが違う。気にしているようだ。
        choices:
          - label: 描き直してやる
            check: standard
            tiers:
              - target: 14
                success:
                  text: 海蛇は水面に映る顔を長いこと眺め、珊瑚をひと枝置いていった。
                  effects: [{give: 虹色珊瑚}, {dsp: 1}]
                  go: end
                failure:
                  text: 脚を描き足したのは、余計だった。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 立派だと褒める
            text: 信じてはいないが、道はあけてくれた。
            go: end
      end:
        end: {dsp: 0}

  - key: margin-island
    title: 決まらない島
    rows: [9]
    start: meet
    steps:
      meet:
        text: 見るたびに形の違う島がある。測った岸だけが、その形で固まる。
        choices:
          - label: 都合よく測る
            check: research
            tiers:
              - target: 10
                hint: 入江をひとつ
                success:
                  text: 泉のある入江に決まった。位置は船乗りに売れる。
                  effects: [{assets: 8}]
                  go: end
                failure:
                  text: 桁を間違えた。舟の真下が、山になった。
                  effects: [{damage: 1D2}]
                  go: end
              - target: 14
                hint: 真珠の浜も
                success:
                  text: 小粒だが、本当に出た。島は少し恨めしそうだ。
                  effects: [{assets: 12}, {dsp: 1}]
                  go: end
                failure:
                  text: 桁を間違えた。舟の真下が、山になった。
                  effects: [{damage: 1D2}]
                  go: end
          - label: 測らずにおく
            text: 去りぎわ、島は一瞬、あなたの故郷の形になった。
            go: end
      end:
        end: {dsp: 0}

  - key: margin-surveyor
    title: 先客
    rows: [9]
    start: meet
    steps:
      meet:
        text: 商会の測量船が、見つけた岩に片端から番号をつけている。岩には海女の一家が住み、どの岩にも名前がある。
        choices:
          - label: 名前のほうを載せさせる
            check: standard
            tiers:
              - target: 14
                success:
                  text: 「婆の膝」「へそ曲がり」。名が危険を教えていると知り、測量士は番号を消した。海女たちは鮑で礼をした。
                  effects: [{assets: 7}, {dsp: 1}]
                  go: end
                failure:
                  text: 測量の妨害で、罰金を取られた。
                  effects: [{assets: -7}]
                  go: end
          - label: 測量を手伝う
            text: 礼は、署名入りの海図の写しだった。海女たちは、危ない岩を教えてくれなくなった。
            go: end
      end:
        end: {dsp: 0}

  - key: margin-edge
    title: 紙の端
    rows: [9]
    start: meet
    steps:
      meet:
        text: 海にまっすぐな折り目がある。向こう側は、海図の裏だ。白い水の上に、誰かの買い物の覚え書きが浮かんでいる。
        choices:
          - label: 折り目を越える
            check: standard
            tiers:
              - target: 14
                success:
                  text: 裏を半日走って戻ると、ひどく遠くに出た。近道を書き留める。
                  effects: [{give: 古い海図}, {fuel: 5}]
                  go: end
                failure:
                  text: 誰かが海図を畳んだ。
                  effects: [{damage: 1D3}]
                  go: end
          - label: 折り目に沿って帰る
            text: 覚え書きは「卵、墨、もっと大きい紙」だった。
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-lake
    title: 枝の上の湖
    rows: [10]
    start: meet
    steps:
      meet:
        text: 地上二百尺の枝の股に湖があり、帆柱が一本突き出ている。木が若かった頃に、錨を下ろした船だ。
        choices:
          - label: 滑車を組んで登る
            check: development
            tiers:
              - target: 21
                success:
                  text: 船室には小鳥が住み、船倉は手つかずだった。
                  effects: [{table: 難破船の船倉}, {dsp: 1}]
                  go: end
                failure:
                  text: 湖の栓になっていた板を、踏み抜いた。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 下から眺める
            text: ときどき、魚が降ってくる。
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-crab
    title: 定期点検
    rows: [10]
    start: meet
    steps:
      meet:
        text: 鉄の蟹が浜へ下りてきて、あなたの舟に「要修理」らしい印をつけた。鋏が、ねじ回しに変わる。
        choices:
          - label: 点検済みの印を偽造する
            check: research
            tiers:
              - target: 21
                success:
                  text: 蟹は一礼し、交換用の部品を置いていった。純銀だ。
                  effects: [{assets: 24}, {dsp: 1}]
                  go: end
                failure:
                  text: 書いたのは「廃棄」だったらしい。
                  go: fight
          - label: 舟を担いで逃げる
            text: 櫂を何本か、分解された。
            effects: [{assets: -5}]
            go: end
      fight:
        text: 蟹は仕事に取りかかった。
        battle: {foe: 鉄蟹, won: won}
      won:
        text: 森の奥で、別の蟹が修理に出発する音がした。
        end: {dsp: 0}
      end:
        end: {dsp: 0}

  - key: parasol-dry
    title: 雨を知らない村
    rows: [10]
    start: meet
    steps:
      meet:
        text: 根の間に村がある。水は幹から汲むもので、空から落ちるという話を誰も信じない。嘘つきは、根の穴へ落とす決まりだ。
        choices:
          - label: 雨を証明する
            check: standard
            tiers:
              - target: 21
                success:
                  text: 長老を傘の外へ連れ出した。濡れた顔で、彼は村の宝の苗をくれた。
                  effects: [{give: 月光蜜柑の苗}, {dsp: 1}]
                  go: end
                failure:
                  text: その週は、ずっと快晴だった。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 冗談だったと言う
            text: 村じゅうが笑った。子どもがひとりだけ、上を見ていた。
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-seed
    title: 落ちてくる種
    rows: [10]
    start: meet
    steps:
      meet:
        text: 小屋ほどの種が、羽根を回しながら降りてくる。海に落ちれば、百年後には島になる。殻の油は高く売れる。
        choices:
          - label: 帆で受け止める
            check: standard
            tiers:
              - target: 21
                hint: 油を搾る
                success:
                  text: 樽に十二杯。島ひとつぶんの、いい匂いがする。
                  effects: [{assets: 28}]
                  go: end
                failure:
                  text: 受け止めたのは、帆ではなかった。
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: 浅瀬に植える
                success:
                  text: 脱いだ殻だけもらった。双葉はもう、帆より大きい。
                  effects: [{assets: 20}, {dsp: 2}]
                  go: end
                failure:
                  text: 受け止めたのは、帆ではなかった。
                  effects: [{damage: 1D6}]
                  go: end
          - label: よける
            text: 水柱が立った。海図に、百年後の島を書きこんでおく。
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-moths
    title: 昼の星
    rows: [10]
    start: meet
    steps:
      meet:
        text: 葉陰の暗がりに、星座が出ている。光る蛾だ。並び方は、何千年も前の空を写している。
        choices:
          - label: 星図に写す
            check: research
            tiers:
              - target: 21
                success:
                  text: 今は無い星がひとつある。その真下を掘ると、羅針盤が埋まっていた。
                  effects: [{give: 星読みの羅針盤}, {dsp: 1}]
                  go: end
                failure:
                  text: 灯をつけたのが間違いだった。全天が降ってきた。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 寝ころんで眺める
            text: 流れ星が、鼻にとまった。
            go: end
      end:
        end: {dsp: 0}

  - key: parasol-sap
    title: 琥珀の中の探検隊
    rows: [10]
    start: meet
    steps:
      meet:
        text: 樹液の壁の中に、探検隊が歩く姿のまま閉じこめられている。先頭の女の目が、ゆっくりこちらを向いた。
        choices:
          - label: 樹液を溶かす
            check: development
            tiers:
              - target: 21
                success:
                  text: 隊長は「足もとに気をつけ」の続きを言い、今が何年かを訊いた。行くあてがないので、船に乗るという。
                  effects: [{people: 8}, {assets: 15}, {dsp: 1}]
                  go: end
                failure:
                  text: 温めた樹液が、新しい標本を求めて流れ出した。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 新聞を見えるところに貼る
            text: 次に来るまでには、見出しを読み終えるだろう。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-fish
    title: 空の漁
    rows: [11]
    start: meet
    steps:
      meet:
        text: 鰹の群れが、雨に乗って雲へ昇っていく。地元の漁師は、凧に針をつけて釣っている。
        choices:
          - label: 大凧を作る
            check: development
            tiers:
              - target: 21
                hint: 鰹を狙う
                success:
                  text: 雲の中で干し上がった鰹節が釣れた。
                  effects: [{assets: 20}]
                  go: end
                failure:
                  text: 釣られたのは、糸を持っていたほうだった。
                  effects: [{damage: 1D6}]
                  go: end
              - target: 29
                hint: 雲の主を狙う
                success:
                  text: 鯨が掛かり、逃げぎわに灰色の塊を落としていった。
                  effects: [{give: 龍涎香}, {dsp: 1}]
                  go: end
                failure:
                  text: 釣られたのは、糸を持っていたほうだった。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 傘を逆さに差して通る
            text: 顎の下だけ、ずぶ濡れになった。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-vial
    title: 雨を汲む
    rows: [11]
    start: meet
    steps:
      meet:
        text: 雨の生まれる場所に出た。海面が粟立ち、粒になって離れていく。ここの一番雨は、薬になるという。
        choices:
          - label: 一番雨を見分ける
            check: research
            tiers:
              - target: 21
                success:
                  text: 伏せた瓶の底に、雨が溜まった。
                  effects: [{give: 昇り雨の小瓶}, {dsp: 1}]
                  go: end
                failure:
                  text: 味見をした者が、笑いながら昇っていった。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 洗濯物を干す
            text: 水気がぜんぶ昇って、一瞬で乾いた。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-ship
    title: 雲の上の遭難
    rows: [11]
    start: meet
    steps:
      meet:
        text: 頭上の雲から、錨が垂れている。手紙が結んである。「荷を捨てたら昇ってしまった。重いものを頼む」
        choices:
          - label: 引き下ろす
            check: standard
            tiers:
              - target: 21
                success:
                  text: 船団ぜんぶを重しにした。降りてきた船長は、海に口づけして財布を空けた。
                  effects: [{assets: 26}, {dsp: 1}]
                  go: end
                failure:
                  text: 綱を結んだ舟のほうが、昇っていった。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 石炭を送る
            cost: 燃料10
            text: 船はゆっくり降りてきた。積み荷は郵便で、この話は局にも届いた。
            effects: [{mark: 局の信用}]
            go: end
          - label: 局に知らせると約束する
            text: 錨が、お辞儀のように揺れた。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-grief
    title: 軽くなる
    rows: [11]
    start: meet
    steps:
      meet:
        text: この雨に打たれると、悲しみが先に昇っていく。友を亡くした水夫たちが甲板に出て、踵が浮きはじめた。
        choices:
          - label: 死んだ者の話をする
            check: standard
            tiers:
              - target: 21
                success:
                  text: ひとりずつ、泣きながら甲板に降りた。雲から、少しだけ瓶に取っておく。
                  effects: [{give: 昇り雨の小瓶}, {dsp: 1}]
                  go: end
                failure:
                  text: 誰のことかと、彼らは晴れやかに訊いた。もう手が届かない。
                  effects: [{damage: 1D4}]
                  go: end
          - label: 足に綱を結ぶ
            text: 誰も失わなかった。ただ、その晩から、ある名前が話に出なくなった。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-parcels
    title: 空の郵便路
    rows: [11]
    start: meet
    steps:
      meet:
        text: 雲の中を、札のついた品々が列になって流れていく。ひとつが列を外れ、雷のほうへ寄っていく。
        choices:
          - label: 帆柱から竿を伸ばす
            check: standard
            tiers:
              - target: 21
                success:
                  text: 乳母車を列へ押し戻した。礼のように、札のない壺が落ちてきた。
                  effects: [{give: 蝋封の壺 → 昇り雨の小瓶}, {mark: 局の信用}, {dsp: 1}]
                  go: end
                failure:
                  text: 雷雲の下で長い竿を立てると、どうなるかを学んだ。
                  effects: [{damage: 1D6}]
                  go: end
          - label: 列の来る方角を測る
            text: 南西。闇の海の、真ん中だ。
            go: end
      end:
        end: {dsp: 0}

  - key: rain-hole
    title: 降りすぎた海
    rows: [11]
    start: meet
    steps:
      meet:
        text: 大雨で海が昇りきり、すり鉢の底に街が現れている。頭上には、海ひとつぶんの雲。
        choices:
          - label: 街へ降りる
            check: standard
            tiers:
              - target: 21
                hint: 門前まで
                success:
                  text: 門番小屋の、通行料の箱を持ち帰った。
                  effects: [{assets: 20}]
                  go: end
                failure:
                  text: 雨は、上がったぶんだけ降る。
                  effects: [{damage: 1D8}]
                  go: end
              - target: 29
                hint: 役所まで
                success:
                  text: 石板を抱えて駆け戻ると、最初の一滴が下向きに落ちた。
                  effects: [{give: 沈都の石板}, {dsp: 1}]
                  go: end
                failure:
                  text: 雨は、上がったぶんだけ降る。
                  effects: [{damage: 1D8}]
                  go: end
          - label: 縁を回っていく
            text: 街の物干しに、海藻がきちんと掛かっていた。
            go: end
      end:
        end: {dsp: 0}

  - key: eve-lottery
    title: 前夜の富くじ
    rows: [12]
    start: meet
    steps:
      meet:
        text: 今夜、富くじの抽選がある。百年間、同じ番号が出ているはずだ。島の者は誰も覚えていない。
        choices:
          - label: 札の擦り減りから当てる
            check: research
            tiers:
              - target: 40
                success:
                  text: ひとつだけ、角の丸い札がある。賞金は、島を出ても消えなかった。
                  effects: [{assets: 50}, {dsp: 1}]
                  go: end
                failure:
                  text: いかさまを疑われ、明日まで牢に入れと言われた。保釈金は高い。
                  effects: [{assets: -25}]
                  go: end
          - label: 餅だけもらう
            text: つきたてだった。百年前から。
            go: end
      end:
        end: {dsp: 0}

  - key: eve-ladder
    title: 三時の梯子
    rows: [12]
    start: meet
    steps:
      meet:
        text: 毎日三時に、提灯屋が梯子から落ちて脚を折る。助けると、別の誰かが怪我をするのだとアスは言う。
        effects: [{discover: 昨日島のアス}]
        choices:
          - label: 誰も怪我をしない一日を組む
            check: standard
            tiers:
              - target: 40
                success:
                  text: 猫を動かし、桶を伏せ、恋をひとつ早めた。アスは初めて、知らない夕方を見た。宝物を分けてくれた。
                  effects: [{give: 黒真珠}, {assets: 15}, {dsp: 2}]
                  go: end
                failure:
                  text: 巡り巡って、花火の倉に火が入った。島の者は、明日には元どおりだ。船団の者は違う。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 下に藁を敷く
            text: 捻挫で済んだ。藁の持ち主が、転んだ。
            go: end
      end:
        end: {dsp: 0}

  - key: eve-fleet
    title: 夜明けを待つ艦隊
    rows: [12]
    start: meet
    steps:
      meet:
        text: 沖の艦隊から誰何された。「島に味方する者か」。砲には、百年前から弾がこめてある。
        choices:
          - label: 査閲官になりすます
            check: standard
            tiers:
              - target: 40
                success:
                  text: 甲板の磨き方を叱り、遅れている俸給の運搬を引き受けた。届け先の国は、もう無い。
                  effects: [{assets: 45}, {dsp: 1}]
                  go: end
                failure:
                  text: 国王の名を、三代ぶん間違えた。
                  go: fight
          - label: そうだと答える
            text: 「では、貴艦は今日でよい」
            go: fight
      fight:
        text: 真新しい旧式砲が、こちらを向く。
        battle: {foe: 明朝の艦隊, won: won}
      won:
        text: 浮いた金箱を拾う。真夜中、艦隊は何事もなく元の位置にいた。
        end: {dsp: 1, assets: 35}
      end:
        end: {dsp: 0}

  - key: eve-deserter
    title: 帰りたくない者
    rows: [12]
    start: meet
    steps:
      meet:
        text: 水夫が何人か、船に戻らない。ここには借金の期日も、次の嵐も来ない。真夜中を越えれば、島の者になる。
        choices:
          - label: 明日のよさを説く
            check: standard
            tiers:
              - target: 40
                success:
                  text: 孫の顔、新しい歌、治りかけの傷。聞いていた島の若者まで、ついてきた。
                  effects: [{people: 10}, {dsp: 2}]
                  go: end
                failure:
                  text: 説きに行った者まで、残った。
                  effects: [{people: -10}]
                  go: end
          - label: 給金を渡して別れる
            text: 次に寄ったとき、彼らは初めて会う顔で笑うだろう。
            effects: [{people: -3}]
            go: end
      end:
        end: {dsp: 0}

  - key: eve-firework
    title: 上がらない花火
    rows: [12]
    start: meet
    steps:
      meet:
        text: 花火師は、生涯の傑作を明日上げる。毎晩仕上げ直すうち、手だけが百年ぶん上達してしまった。
        choices:
          - label: 今夜上げられる筒を作る
            check: development
            tiers:
              - target: 40
                success:
                  text: 空に、明日の朝が咲いた。燃え残りの夜が一枚、ひらひらと落ちてきた。
                  effects: [{give: 夜の切れ端}, {dsp: 1}]
                  go: end
                failure:
                  text: 傑作は、地上でも傑作だった。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 楽しみにしていると言う
            text: 「明日は晴れるよ」と花火師は言った。
            go: end
      end:
        end: {dsp: 0}

  - key: eve-midnight
    title: 真夜中の継ぎ目
    rows: [12]
    start: meet
    steps:
      meet:
        text: 零時、島が巻き戻る。食べた餅が臼へ、燃えた蝋が芯へ帰る。その一瞬、時計塔の歯車が剥き出しになる。
        choices:
          - label: 余った歯車を見きわめて抜く
            check: research
            tiers:
              - target: 40
                success:
                  text: 百年空回りしていた一枚だ。手の中でも、まだ回っている。
                  effects: [{give: 止まらない歯車}, {dsp: 1}]
                  go: end
                failure:
                  text: 手を入れた者は、生まれる前まで巻き戻った。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 沖から眺める
            text: 捨てた林檎の芯が、林檎になって甲板へ飛んできた。
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-yours
    title: あなたの棚
    rows: [13]
    start: meet
    steps:
      meet:
        text: あなたの名の棚がある。帽子、乳歯、言いそびれた言葉。いちばん奥に、まだなくしていないものが置いてある。
        choices:
          - label: 奥のものを取り戻す
            check: standard
            tiers:
              - target: 66
                success:
                  text: 何だったかは誰にも言わない。ただ、それはもう、なくならない。
                  effects: [{dsp: 3}]
                  go: end
                failure:
                  text: 手を伸ばしたせいで、なくすのが今日になった。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 帽子だけ取る
            text: もう小さかった。
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-slide
    title: 傘の雪崩
    rows: [13]
    start: meet
    steps:
      meet:
        text: 忘れ傘の山が、谷をふさいでいる。向こうは貴重品の棚だ。一本開けば、全部が開く。
        choices:
          - label: 隧道を組む
            check: development
            tiers:
              - target: 66
                hint: 手前の棚まで
                success:
                  text: 傘の骨で支保を組み、向こうへ抜けた。
                  effects: [{table: 引き取り手のない棚}, {dsp: 1}]
                  go: end
                failure:
                  text: ぱん、と小さな音がした。
                  effects: [{damage: 3D6}]
                  go: end
              - target: 92
                hint: 奥の金庫まで
                success:
                  text: 金庫の鍵は、隣の「鍵」の棚にあった。九万本目だった。
                  effects: [{table: 引き取り手のない棚}, {assets: 60}, {dsp: 2}]
                  go: end
                failure:
                  text: ぱん、と小さな音がした。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 一本借りて帰る
            text: 翌日、どこかに置き忘れた。
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-gate
    title: 裏口の番
    rows: [13]
    start: meet
    steps:
      meet:
        text: 裏口にも錨の巨人がいる。積み上がった未整理の箱を、途方に暮れて見下ろしている。
        choices:
          - label: 仕分けを手伝う
            check: research
            tiers:
              - target: 66
                success:
                  text: 三日で片づけた。巨人は、どの棚にも入らなかった品をくれた。
                  effects: [{table: 引き取り手のない棚}, {dsp: 1}]
                  go: end
                failure:
                  text: 巨人の足を「金物」に分類した。
                  go: fight
          - label: 箱をひとつ失敬する
            text: 鎖の音が止まった。
            go: fight
          - label: 出直す
            text: 背後で、箱がまたひとつ届いた。
            go: end
      fight:
        text: 巨人が、箱をそっと脇へ置いた。
        battle: {foe: 門番, won: won}
      won:
        text: 崩れた錨の下に、箱がひとつ残った。
        effects: [{table: 引き取り手のない棚}]
        end: {dsp: 2}
      end:
        end: {dsp: 0}

  - key: shelf-crews
    title: 待合室
    rows: [13]
    start: meet
    steps:
      meet:
        text: 長椅子に、海で消えた人々が番号札を持って座っている。誰かが名を覚えていれば、帰れるのだという。
        choices:
          - label: 港で聞いた名を片端から呼ぶ
            check: standard
            tiers:
              - target: 66
                success:
                  text: 酒場の昔話、墓の銘、子守歌。十五人が立ち上がった。
                  effects: [{people: 15}, {mark: 局の信用}, {dsp: 2}]
                  go: end
                failure:
                  text: 呼び疲れて腰を下ろした者の手に、番号札があった。
                  effects: [{damage: 3D6}]
                  go: end
          - label: 伝言だけ預かる
            text: ほとんどが「待たなくていい」だった。
            go: end
      end:
        end: {dsp: 0}

  - key: shelf-words
    title: 失われた言葉の棚
    rows: [13]
    start: meet
    steps:
      meet:
        text: 話す者の絶えた言葉が、瓶に入って並んでいる。ひとつが棚の縁で、歌いながら震えている。
        choices:
          - label: 歌を覚える
            check: research
            tiers:
              - target: 66
                hint: ひと節だけ
                success:
                  text: 船を出すときの掛け声だった。瓶は静まり、貝をひとつ残した。
                  effects: [{give: 声の入った貝}, {dsp: 2}]
                  go: end
                failure:
                  text: 瓶が割れた。浴びた者は誰とも話が通じなくなり、棚の奥へ歩いていった。
                  effects: [{damage: 2D6}]
                  go: end
              - target: 119
                hint: 終わりまで
                success:
                  text: 二番から、全員が歌えた。
                  effects: [{give: 最初の船乗りの歌}, {dsp: 2}]
                  go: end
                failure:
                  text: 瓶が割れた。浴びた者は誰とも話が通じなくなり、棚の奥へ歩いていった。
                  effects: [{damage: 2D6}]
                  go: end
          - label: 瓶を奥へ押しやる
            text: 歌は、少し小さくなって続いた。
            go: end
      end:
        end: {dsp: 0}
