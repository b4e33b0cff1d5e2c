<!-- MADE UP FOR THE DEMO. NO SYSTEM PRINTED THIS, AND ALL NAMES AND NUMBERS ARE INVENTED. -->
<ddsml><report>
<time-data><utc-end>@END@</utc-end></time-data>
<row><col>DBP0_GBP0</col><col>CACHE</col><col>AS</col><col>*ALL</col><col>CF01</col><col>9100</col><col>4</col><col>1137</col><col>60</col><col></col><col></col></row>
<row><col>DBP0_GBP0</col><col>CACHE</col><col>A</col><col>*ALL</col><col>CF02</col><col>9100</col><col>4</col><col>1137</col><col>60</col><col></col><col></col></row>
<row><col>DBP0_GBP1</col><col>CACHE</col><col>A</col><col>*ALL</col><col>CF02</col><col>14200</col><col>6</col><col>1775</col><col>67</col><col></col><col></col></row>
<row><col>DBP0_LOCK1</col><col>LOCK</col><col>A</col><col>*ALL</col><col>CF01</col><col>88400</col><col>8</col><col>11050</col><col>74</col><col>1.9</col><col>0.7</col></row>
<row><col>IMSEMHQ01</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF01</col><col>640</col><col>10</col><col>80</col><col>81</col><col></col><col></col></row>
<row><col>IMSMSGQ01</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF01</col><col>1200</col><col>4</col><col>150</col><col>95</col><col></col><col></col></row>
<row><col>IXCSIG1</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF01</col><col>45</col><col>6</col><col>5</col><col>102</col><col></col><col></col></row>
<row><col>JES2CKPT1</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF02</col><col>310</col><col>8</col><col>38</col><col>109</col><col></col><col></col></row>
<row><col>LOG_OPERLOG</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF02</col><col>95</col><col>10</col><col>11</col><col>116</col><col></col><col></col></row>
<row><col>QSG1AUDIT</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF01</col><col>20</col><col>12</col><col>2</col><col>123</col><col></col><col></col></row>
<row><col>QSG1CSQ_ADMIN</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF01</col><col>1800</col><col>4</col><col>225</col><col>130</col><col></col><col></col></row>
<row><col>QSG1PAYMENTS</col><col>LIST</col><col>A</col><col>*ALL</col><col>CF02</col><col>3</col><col>6</col><col>0</col><col>137</col><col></col><col></col></row>
<column-headers><col>CFAPSTRU</col><col>CFAPTYPE</col><col>CFAPSTAT</col><col>CFAPSYS</col><col>CFAINAM</col><col>CFAPSYNR</col><col>CFAPASS</col><col>CFAPASYR</col><col>CFAPAAS</col><col>CFAICONT</col><col>CFAIFCON</col></column-headers>
</report></ddsml>
